import pytest

from classroom.reading import glossary
from games.registry import KEYS


@pytest.mark.parametrize("key", glossary.entries())
def test_a_word_has_three_languages_and_a_picture(key, settings):
    entry = glossary.entries()[key]
    for words in (entry.word, entry.forms, entry.meaning):
        assert words.keys() == dict(settings.LANGUAGES).keys() and all(words.values())
    assert entry.picture and entry.game in ("", "summit", *KEYS)
    for file, symbol in (part.rpartition("#")[::2] for part in entry.picture):
        drawings = settings.ROOT / "static" / (file or "vendor/lucide/icons.svg")
        assert f'<symbol id="{symbol}"' in drawings.read_text("utf-8")


@pytest.mark.parametrize("key", glossary.entries())
def test_every_form_is_one_that_the_page_can_find(key):
    for forms in glossary.entries()[key].forms.values():
        for stem in (form.removesuffix("*") for form in forms.split("|")):
            assert "*" not in stem and len(stem) >= 2 and stem[0].isalpha()
