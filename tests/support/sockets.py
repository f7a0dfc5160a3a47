"""Pupils' and teachers' devices, which speak to a live page's socket as static/js/live.js does."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from tests.support.backstage import PlannedMove, PlannedTable

LOST = (OSError, TimeoutError, WebSocketException)


def get(url: str, cookie: str = "", **headers: str) -> str:
    request = Request(url, headers={"Cookie": cookie, **headers})
    with build_opener(ProxyHandler({}), HTTPRedirectHandler).open(request, timeout=60) as response:
        return str(response.read().decode())


def open_socket(url: str, path: str, cookie: str = "", **options: Any) -> connect:
    return connect(
        url.replace("http", "ws", 1) + path,
        origin=Origin(url),
        additional_headers={"Cookie": cookie},
        max_size=None,
        open_timeout=60,
        close_timeout=1,
        ping_interval=None,
        proxy=None,
        **options,
    )


class Message(msgspec.Struct):
    n: int = 0
    after: int = 0
    sheet: str = ""
    rev: list[int] | None = None
    page: msgspec.Raw = msgspec.Raw()
    parts: msgspec.Raw = msgspec.Raw()
    ack: str | None = None
    ok: bool = False
    retry: bool = False
    reason: str = ""


_decode = msgspec.json.Decoder(Message).decode


class Counted(ClientConnection):
    """Tells its device of every byte, as it crossed the network."""

    def __init__(self, *args: Any, device: "Device", **options: Any) -> None:
        super().__init__(*args, **options)
        self.device = device

    def data_received(self, data: bytes) -> None:
        self.device.bytes += len(data)
        super().data_received(data)


class Device:
    """It reconnects, to each of `urls` in turn, and resends a move until it is answered."""

    def __init__(self, urls: Sequence[str], path: str, cookie: str) -> None:
        self.urls, self.path, self.cookie = urls, path, cookie
        self.socket: ClientConnection | None = None
        self.revision: list[int] = []  # Empty unless a page has come over the present socket.
        self.connections = self.updates = self._count = 0
        self.bytes = self.inflated_bytes = 0
        self.sheet = ""
        self.answers: dict[str, Message] = {}
        self.on_update: Callable[[Message], None] | None = None
        self._heard = asyncio.Event()
        self._spoke = time.monotonic()
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        counted = partial(Counted, device=self)
        while True:
            url = self.urls[self.connections % len(self.urls)]
            self.connections += 1
            with suppress(*LOST):
                opening = open_socket(
                    url, f"/ws{self.path}", self.cookie, create_connection=counted
                )
                async with opening as self.socket:
                    while True:
                        await self._take(await self.socket.recv(decode=False))
            self.socket, self.revision, self._count = None, [], 0
            await asyncio.sleep(0.5)

    async def _take(self, data: bytes) -> None:
        message = _decode(data)
        self.inflated_bytes += len(data)
        if message.ack is not None:
            self.answers[message.ack] = message
        if message.rev is not None:
            self.revision, self._count = message.rev, message.n
            self.sheet, self.updates = message.sheet, self.updates + 1
            if self.on_update:
                self.on_update(message)
        self._heard.set()
        is_due = message.after or (message.rev and self._count % 100 == 0)
        if is_due or time.monotonic() - self._spoke > 6:
            await self.tell()

    async def tell(self, **message: object) -> None:
        self._spoke = time.monotonic()
        if self.socket:
            with suppress(*LOST):
                data = msgspec.json.encode({"read": self._count, **message})
                await self.socket.send(data, text=True)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._heard.clear()
            await self._heard.wait()

    async def ready(self) -> None:
        await self.until(lambda: self.revision)

    async def open(self, sheet: str) -> None:
        await self.tell(sheet=sheet)
        await self.until(lambda: self.sheet == sheet)

    async def submit(self, key: str, fields: list[tuple[str, str]], patience: float) -> Message:
        while True:
            await self.ready()
            await self.tell(id=key, fields=fields, closes=bool(self.sheet))
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await self.until(lambda: key in self.answers and not self.answers[key].retry)
                return self.answers.pop(key)

    async def close(self) -> None:
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task


class Refused(Exception):
    pass


class Table:
    """A planned table's pupils, seated alternately at each of `urls`."""

    def __init__(self, plan: PlannedTable, urls: Sequence[str], patience: float = 30) -> None:
        self.plan, self.patience = plan, patience
        self.seats = [
            Device([*urls[seat % len(urls) :], *urls[: seat % len(urls)]], "/play/", cookie)
            for seat, cookie in enumerate(plan.cookies)
        ]
        self.acknowledged: list[tuple[int, str]] = []

    @property
    def moves_left(self) -> int:
        return len(self.plan.moves) - len(self.acknowledged)

    @property
    def bytes(self) -> int:
        return sum(seat.bytes for seat in self.seats)

    async def ready(self) -> None:
        for seat in self.seats:
            await seat.ready()

    async def move(self) -> None:
        """Make the next move, and wait until it shows at every seat that may know of it."""
        move: PlannedMove = self.plan.moves[len(self.acknowledged)]
        await self.ready()
        before = {seat: self.seats[seat].revision[-1:] for seat in move.seen_by}
        key = secrets.token_hex(8)
        if move.sheet:
            await self.seats[move.seat].open(move.sheet)
        answer = await self.seats[move.seat].submit(key, move.fields, self.patience)
        if not answer.ok:
            raise Refused(f"{move.fields}: {answer.reason}")
        self.acknowledged.append((move.seat, key))
        for seat, shown in before.items():
            await _passes(self.seats[seat], shown)

    async def close(self) -> None:
        await asyncio.gather(*(seat.close() for seat in self.seats))


async def _passes(device: Device, shown: list[int]) -> None:
    await device.until(lambda: device.revision[-1:] > shown)
