"""The socket of a live page. docs/architecture.md describes its messages."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

import msgspec
from autobahn.exception import Disconnected
from django.db import DatabaseError
from django.http import Http404, HttpRequest, parse_cookie
from django.urls import resolve
from django.utils import translation

from classroom.core.language import speaking
from classroom.live import answers, crowding, limits, meters
from classroom.live.backlog import Backlog
from classroom.live.database import in_database, in_turn
from classroom.live.forms import Fields, malformed
from classroom.live.frames import Frame
from classroom.live.garbage import closed_sockets
from classroom.live.hub import hub
from classroom.live.screens import Elsewhere, Screen, Visitor
from classroom.live.updates import Shown
from games.engine.refusal import Refusal

logger = logging.getLogger(__name__)
BEAT = 2.0  # Seconds of silence after which the device is told that all is well.
LONGEST_HANDSHAKE = 1.0  # Seconds. A socket whose screen has not loaded by then is told to wait.
WAIT = {"wait": True}
LONGEST_ID = 100
open_sockets: set["ScreenSocket"] = set()
Event = dict[str, Any]  # Of ASGI.


class Incoming(msgspec.Struct):
    id: str = ""
    fields: Fields | None = None
    read: int | None = None  # The last update that the device has read.
    resync: bool = False
    sheet: str | None = None  # The sheet that is open now, or "".
    closes: bool = False  # If the move is made, the device closes its sheet.


_decode = msgspec.json.Decoder(Incoming).decode


async def serve_socket(
    scope: Event, receive: Callable[[], Awaitable[Event]], send: Callable[[Event], Awaitable[None]]
) -> None:
    """A plain ASGI application: a Channels consumer would add a task and a thread hop a message."""
    socket = ScreenSocket(send)
    try:
        while (event := await receive())["type"] != "websocket.disconnect":
            if event["type"] == "websocket.connect":
                await socket.connect(scope)
            else:
                await socket.receive(event.get("text") or "")
    finally:
        socket.stop()
        closed_sockets.count += 1


class ScreenSocket:
    """It has no channel of its own: the hub listens for the whole process."""

    screen: Screen

    def __init__(self, send: Callable[[Event], Awaitable[None]]) -> None:
        self._send = send
        self._tasks: list[asyncio.Task[None]] = []
        self._groups: set[str] = set()
        self._newest: dict[str, Frame] = {}
        self._shown = Shown()
        self._stale = True
        self._sheet = ""
        self._is_moving = False
        self._answer: dict[str, Any] = {}  # To a move. It goes with the next update.
        self._backlog = Backlog()
        self._allowance = limits.Allowance()
        self._changed, self._loaded = asyncio.Event(), asyncio.Event()
        self._sent_at = self._loaded_at = time.monotonic()

    async def connect(self, scope: Event) -> None:
        try:
            self.screen = _screen_for(scope)
        except Http404:
            await self._send({"type": "websocket.close"})
            return
        # In a crowd the first load can outlast the handshake, and the device's patience.
        self._tasks.append(first := asyncio.create_task(self._load()))
        await asyncio.wait([first], timeout=LONGEST_HANDSHAKE)
        if first.done() and isinstance(first.exception(), Http404 | Elsewhere | DatabaseError):
            await self._send({"type": "websocket.close"})
            return
        await self._send({"type": "websocket.accept"})
        query = parse_qs(scope.get("query_string", b"").decode("latin-1"))
        self._sheet = query.get("sheet", [""])[0][:LONGEST_ID]
        open_sockets.add(self)
        self._tasks.append(asyncio.create_task(self._keep_current(first)))
        if not first.done():
            await self._say(WAIT)

    async def receive(self, text: str) -> None:
        if self not in open_sockets:
            return
        allowed = self._allowance.spend()
        if self._allowance.flooded:
            await self._hang_up(4008)
            return
        if len(text) > limits.LARGEST_MESSAGE:
            await self._say(self._ack("", answers.TOO_LARGE))
            return
        try:
            message = _decode(text)
        except (msgspec.MsgspecError, UnicodeError, RecursionError):
            await self._say(self._ack("", malformed()))
            return
        await self._loaded.wait()
        if self not in open_sockets:
            return
        self.screen.heard_from()
        if message.read is not None:
            self._backlog.confirm(message.read)
        if message.sheet is not None:
            self._sheet = message.sheet[:LONGEST_ID]
            self._changed.set()
        if message.resync and allowed:
            self._shown = Shown()
            self._changed.set()
        if message.fields is not None and allowed:
            await self._move(message.id, message.fields, closes=message.closes)
        elif message.fields is not None:
            await self._say(self._ack(message.id, answers.TOO_FAST))

    async def _move(self, command: str, fields: Fields, *, closes: bool) -> None:
        """The answer and the move's update are one message, so the page changes only once."""
        self._is_moving = True
        with meters.MOVE_SECONDS.time():
            fields = [*fields, ("command", command)]
            refusal = await in_database(answers.attempt, self.screen, fields)
        self._is_moving, self._answer = False, self._ack(command, refusal)
        if closes and not refusal:
            self._sheet = ""
        self._changed.set()
        await asyncio.sleep(0)  # The task that renders takes its turn, unless it is busy.
        if answer := self._take_answer():
            await self._say(answer)

    def hear(self, group: str, notice: Any) -> None:
        if isinstance(notice, Frame):
            table = notice.snapshot.table
            if notice.snapshot.revision >= self._revision_of(table):
                self._newest[table] = notice
                self._changed.set()
            return
        known = self.screen.versions.get(group, -1)
        if notice.version == known + 1 and not self.screen.concerned_by(notice):
            self.screen.versions[group] = notice.version
        elif notice.version > known:
            self.reload()

    def version_of(self, group: str) -> int:
        known = self.screen.versions.get(group)
        return self._revision_of(group.partition(".")[2]) if known is None else known

    async def tick(self, now: float) -> None:
        if self._backlog.is_too_long:
            await self._hang_up(4000)
            return
        period = self.screen.reload_every
        if period and now - self._loaded_at > period * max(1, crowding.patience() / 2):
            self.reload()
        if now - self._sent_at > BEAT:
            if not self._backlog.number:
                await self._say(WAIT)
            elif not self._stale:
                await self._say({"n": self._backlog.number, "beat": True})

    def _revision_of(self, table: str) -> int:
        frames = (self._newest.get(table), self.screen.frames.get(table))
        return max((frame.snapshot.revision for frame in frames if frame), default=-1)

    def reload(self) -> None:
        self._stale = True
        self._changed.set()

    async def _load(self) -> None:
        def load() -> None:
            with translation.override(self.screen.language):
                self.screen.load()

        self._stale, self._loaded_at = False, time.monotonic()
        await in_turn(load)
        wanted, before = self.screen.groups(), self._groups
        self._groups = wanted
        for group in before - wanted:
            hub.leave(group, self)
        for group in wanted - before:
            hub.join(group, self)
        self._loaded.set()

    async def _keep_current(self, first_load: Awaitable[None]) -> None:
        """One task renders, so that a burst of changes becomes one update, in order."""
        try:
            await first_load
            self.screen.heard_from()
            while True:
                if self._stale:
                    await self._load()
                if not self._is_moving:
                    await self._update()
                if self.screen.gather:
                    await self._gather()
                await self._changed.wait()
                self._changed.clear()
        except (Http404, Elsewhere):
            if self._backlog.number:  # Otherwise the page may be sound, and would reload for ever.
                await self._say({"gone": True})
        except DatabaseError as error:
            logger.error("A screen could not be read: %s", error)
        except Exception:
            logger.exception("A screen could not be rendered.")
        self._tasks.clear()
        await self._hang_up(4001)

    async def _gather(self) -> None:
        """In a busy process it lasts longer, unless more than a move has happened."""
        for _ in range(crowding.patience()):
            await asyncio.sleep(self.screen.gather)
            if self._stale:
                return

    async def _update(self) -> None:
        frames = self.screen.frames
        for table, frame in self._newest.items():
            if (shown := frames.get(table)) and frame.snapshot.revision >= shown.snapshot.revision:
                frames[table] = frame
        self._newest = {}
        if update := self._shown.bring_up_to(self.screen, self._sheet):
            await self._say(self._backlog.next_update() | update | self._take_answer())

    def _ack(self, command: str, refusal: Refusal | None) -> dict[str, Any]:
        with speaking(self.screen.language):
            return {"ack": command[:LONGEST_ID], **answers.answer_to(refusal)}

    def _take_answer(self) -> dict[str, Any]:
        answer, self._answer = self._answer, {}
        return answer

    async def _say(self, message: dict[str, Any]) -> None:
        self._sent_at = time.monotonic()
        self._backlog.count(text := _encode(message).decode())
        with suppress(Disconnected):  # The device has just left.
            await self._send({"type": "websocket.send", "text": text})

    async def _hang_up(self, code: int) -> None:
        self.stop()
        await self._send({"type": "websocket.close", "code": code})

    def stop(self) -> None:
        open_sockets.discard(self)
        self._loaded.set()
        for task in self._tasks:
            task.cancel()
        for group in self._groups:
            hub.leave(group, self)


_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


def _screen_for(scope: dict[str, Any]) -> Screen:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    path, origin = scope["path"].removeprefix("/ws"), headers.get("origin", "")
    match = resolve(path)
    kind = getattr(match.func, "screen_class", None)
    # A page on another site could otherwise borrow the visitor's cookies.
    if kind is None or not origin or urlsplit(origin).netloc != headers.get("host"):
        raise Http404
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    language = translation.get_language_from_request(request)
    screen: Screen = kind(Visitor(request.COOKIES, path, origin, language), **match.kwargs)
    return screen


async def tick_sockets() -> None:
    now = time.monotonic()
    closed_sockets.collect_if_due(len(open_sockets))
    for socket in tuple(open_sockets):
        await socket.tick(now)
