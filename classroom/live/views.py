"""Live pages over plain HTTP: the first load, polling, and moves where no socket is open."""

import re
import secrets
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods
from markupsafe import Markup

from classroom.core.language import current_language, translate
from classroom.live import answers, limits, meters
from classroom.live.forms import Fields
from classroom.live.screens import Elsewhere, Screen, Visitor
from classroom.render.fragments import compile_ahead
from games.engine.refusal import Refusal

_POSTING_FORM = re.compile(r'<form\b[^>]*\bmethod="post"[^>]*>')


def screen_view(kind: type[Screen]) -> Callable[..., HttpResponse]:
    @require_http_methods(["GET", "HEAD", "POST"])
    def view(request: HttpRequest, **route: Any) -> HttpResponse:
        origin = f"{request.scheme}://{request.get_host()}"
        screen = kind(Visitor(request.COOKIES, request.path, origin, current_language()), **route)
        try:
            screen.load()
        except (Http404, Elsewhere) as error:
            if is_scripted(request):
                return JsonResponse({"gone": True}, status=404)
            if isinstance(error, Elsewhere):
                return redirect(error.path)
            raise
        screen.heard_from()
        with translation.override(screen.language):
            if request.method == "POST":
                return answer(request, _submit(request, screen), request.path)
            return _poll(request, screen) if is_scripted(request) else _page(request, screen)

    view.screen_class = kind  # type: ignore[attr-defined]
    return view


def is_scripted(request: HttpRequest) -> bool:
    return "X-Live" in request.headers


def fields_of(request: HttpRequest) -> Fields:
    return [(name, value) for name, values in request.POST.lists() for value in values]


def answer(request: HttpRequest, refusal: Refusal | None = None, back: str = "") -> HttpResponse:
    """The reply to any form of a live page, with or without the script."""
    if is_scripted(request):
        return JsonResponse(answers.answer_to(refusal))
    if refusal:
        messages.error(request, translate(refusal.reason))
    back = back or request.headers.get("Referer", "/")
    return redirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")


def _submit(request: HttpRequest, screen: Screen) -> Refusal | None:
    if int(request.headers.get("Content-Length") or 0) > limits.LARGEST_MESSAGE:
        return answers.TOO_LARGE
    if not _allowance(screen.sender()).spend():
        return answers.TOO_FAST
    with meters.MOVE_SECONDS.time():
        return answers.attempt(screen, fields_of(request))


@lru_cache(maxsize=4096)
def _allowance(sender: str) -> limits.Allowance:
    return limits.Allowance()


def _poll(request: HttpRequest, screen: Screen) -> HttpResponse:
    html = str(screen.html())
    digest = blake2b(html.encode(), digest_size=8).hexdigest()
    update = {"rev": screen.revision(), "clocks": screen.clocks(), "digest": digest}
    if request.headers["X-Live"] != digest:
        update |= {"page": html, "assets": screen.assets_key()}
    return JsonResponse(update)


def _page(request: HttpRequest, screen: Screen) -> HttpResponse:
    if game := screen.game():
        compile_ahead("play/")
        compile_ahead(f"games/{game.package}/")
    # Fragments are shared and cached, so what makes a form work without a script is added here.
    hidden = (
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{get_token(request)}">'
        f'<input type="hidden" name="page" value="{secrets.token_hex(8)}">'
    )
    html = _POSTING_FORM.sub(lambda form: form[0] + hidden, str(screen.html()))
    start = {"rev": screen.revision(), "clocks": screen.clocks(), "assets": screen.assets_key()}
    context = {"screen": screen, "html": Markup(html), "start": msgspec.json.encode(start).decode()}
    return render(request, screen.page, context)
