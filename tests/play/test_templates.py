"""The work that is done on templates before a move needs them."""

import pytest
from jinja2 import Environment

from classroom.render import fragments


@pytest.fixture
def compiled(monkeypatch):
    """The names of the templates that a fresh process compiles."""
    names, compile_ = [], Environment.compile

    def noted(environment, source, name=None, *more, **options):
        names.append(name)
        return compile_(environment, source, name, *more, **options)

    monkeypatch.setattr(Environment, "compile", noted)
    for kept in (fragments._strict, fragments._draw, fragments.compile_ahead):
        kept.cache_clear()
    return names


def test_after_its_first_page_no_template_of_a_game_is_compiled(sit, each_game, compiled):
    sitting = sit(each_game).start()
    sitting.seats[0].client.get("/play/")
    of_the_game = f"games/{sitting.game.package}/"
    assert any(name.startswith(of_the_game) for name in compiled)
    compiled.clear()

    for _ in range(5):
        sitting.play(3)
        for seat in sitting.seats:
            assert seat.client.get("/play/").status_code == 200

    assert not [name for name in compiled if name.startswith((of_the_game, "play/"))]
