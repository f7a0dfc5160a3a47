"""The Jinja2 environment, and what every template can use."""

import re
from collections.abc import Callable, MutableMapping
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils import formats, timezone
from jinja2 import Environment
from jinja2.ext import Extension
from markupsafe import Markup, escape

from classroom.core import language
from games.registry import get_game

# Pure functions that the layers above give to every template, each in its apps.py.
helpers: dict[str, Callable[..., object]] = {}


class Unindented(Extension):
    """Indentation is for those who read a template, and need not cross the school's Wi-Fi."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class FixedGlobals(Environment):
    """The globals never change. Jinja's live view of them takes longer to copy than most
    fragments take to draw."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    extensions: list[Any] = ["jinja2.ext.i18n", Unindented]
    # There are more templates than the 400 that Jinja would keep compiled.
    env = FixedGlobals(trim_blocks=True, extensions=extensions, cache_size=-1, **options)
    env.install_gettext_callables(  # type: ignore[attr-defined]
        language.gettext, language.ngettext, newstyle=True, pgettext=language.pgettext
    )
    env.filters.update(t=language.translate, n=language.number, day=day)
    env.globals.update(
        static=static,
        has_static=has_static,
        url=url,
        icon=icon,
        sprite=sprite,
        svg_icon=svg_icon,
        game_page=game_page,
        language=language.current_language,
        languages=settings.LANGUAGES,
        **helpers,
    )
    env.globals["ui"] = env.get_template("ui.html").module
    return env


@cache
def jinja() -> Environment:
    env: Environment = engines["jinja2"].env  # type: ignore[attr-defined]
    return env


def render(template: str, **context: Any) -> Markup:
    """Render without a request, as tasks do."""
    return Markup(jinja().get_template(template).render(context))


def game_page(key: str, page: str) -> Markup:
    """A game's cover, tutorial, rules or guide."""
    game = get_game(key)
    return render(f"games/{game.package}/{page}.html", game=game, **game.presenter.rulebook)


@cache
def has_static(path: str) -> bool:
    return finders.find(path) is not None


@lru_cache(maxsize=4096)
def url(name: str, *args: Any) -> str:
    return reverse(name, args=args)


def day(moment: datetime) -> str:
    return formats.date_format(timezone.localtime(moment), "DATE_FORMAT")


@cache
def icon(name: str, classes: str = "") -> Markup:
    """An icon is decoration: put its meaning beside it, visibly or in a `sr-only` span."""
    return sprite("vendor/lucide/icons.svg", name, f"icon {classes}")


@cache
def sprite(file: str, symbol: str, classes: str) -> Markup:
    """One picture of a static file of symbols."""
    return Markup('<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        classes.strip(), static(file), symbol
    )


@lru_cache(maxsize=4096)
def svg_icon(name: str, x: float, y: float, size: float, classes: str = "") -> Markup:
    """An icon inside a drawing, with its top left corner at x, y."""
    return Markup(
        f'<use class="glyph {escape(classes)}" href="{static("vendor/lucide/icons.svg")}'
        f'#{escape(name)}" x="{x:g}" y="{y:g}" width="{size:g}" height="{size:g}"/>'
    )
