"""A piece of a screen is a template and its props, and nothing else.

A template marks the place of another fragment with `{{ fragment(id) }}`, and draws props that it
was handed with `{{ draw(props) }}`.
"""

import re
import threading
from collections.abc import Mapping
from functools import cache, lru_cache

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from msgspec.structs import asdict

from classroom.core.language import current_language
from classroom.render.environment import jinja
from games.engine.presenter import Props

PAGE = "page"  # The fragment that places all the others. It needs no outer element.
SHEETS = "sheets"
MOST_KEPT = 4096  # Pieces of HTML, of about 1 KB each.
_compiling = threading.Lock()
_PLACE = re.compile(r'<template id="([^"]+)"></template>')


class Drawn(Props, frozen=True):
    """HTML that was rendered from the database while its screen loaded."""

    template = "live/drawn.html"
    html: Markup


class Sheets(Props, frozen=True):
    """The place of a screen's sheets."""

    template = "live/sheets.html"
    ids: tuple[str, ...]


def draw(props: Props, element_id: str = "") -> Markup:
    return Markup(html_of(props, element_id))


def html_of(props: Props, element_id: str) -> str:
    """The fragments that it places are left empty."""
    try:
        return _draw(current_language(), props, element_id)
    except TypeError as error:  # Such as a list among the props, which cannot be hashed.
        error.add_note(f"While drawing {type(props).__name__}.")  # Its fields may hold names.
        raise


@lru_cache(maxsize=MOST_KEPT)
def _draw(language: str, props: Props, element_id: str) -> str:
    """The one cache. The template is given all of the key and nothing more."""
    template = _strict().get_template(props.template)
    return template.render(asdict(props), id=element_id).strip()


@cache
def _strict() -> Environment:
    """A template that reads anything but its props fails."""
    strict = jinja().overlay(undefined=StrictUndefined)
    strict.globals = {**strict.globals, "fragment": place, "draw": draw}
    return strict


@cache
def compile_ahead(folder: str) -> None:
    """Otherwise the first move that needs a template waits for it, and every other table too."""
    with _compiling:  # A whole class asks at once.
        for name in _strict().list_templates(filter_func=lambda name: name.startswith(folder)):
            _strict().get_template(name)


def place(element_id: str) -> Markup:
    """It stays in the page, unseen, for as long as there is no such fragment."""
    return Markup('<template id="{}"></template>').format(element_id)


def assemble(fragments: Mapping[str, Props], outermost: str = PAGE) -> Markup:
    """One fragment's HTML, with the others in their places."""

    def filled(element_id: str) -> str:
        html = html_of(fragments[element_id], element_id)
        return _PLACE.sub(lambda at: filled(at[1]) if at[1] in fragments else at[0], html)

    return Markup(filled(outermost))


def with_sheets(fragments: Mapping[str, Props], sheets: Mapping[str, Props]) -> dict[str, Props]:
    return {**fragments, **sheets, SHEETS: Sheets(tuple(sheets))} if sheets else {**fragments}
