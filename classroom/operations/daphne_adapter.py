"""Daphne with limits on what it receives. This is the only module that reaches below its options.

No option does what a lesson needs. Twisted stores a request's body at any size, and parses a form
on the event loop, before the application sees either. And Autobahn's one limit on messages also
refuses those that we send. Nor can an application hang up without an answer, which is what makes a
proxy try another process. tests/server/test_limits.py and test_outages.py fail if the methods
overridden here change.
"""

import re
from typing import Any
from urllib.parse import unquote
from weakref import WeakSet

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel, HTTPFactory

from classroom.core import bodies, network
from classroom.operations.probes import PROBES
from classroom.operations.stepping_aside import watch

# Its WebSockets break when compressed (github.com/uNetworking/uWebSockets/issues/1347).
_SAFARI_15 = re.compile(r"Version/15\.|OS 15_")
_WORTH_COMPRESSING = 1400  # Bytes. A shorter message fits in one packet as it is.
_sockets: WeakSet["_Socket"] = WeakSet()


class _Request(WebRequest):  # type: ignore[misc]
    """A body past its route's limit is counted and dropped. Django then sends the refusal."""

    def __init__(self, channel: "_Connection", *args: Any) -> None:
        super().__init__(channel, *args, parsePOSTFormSubmission=False)
        target = channel.line.partition(b" ")[2].rpartition(b" ")[0].partition(b"?")[0]
        self.route = unquote(target.decode("latin-1"))
        self.size, self.dropped = 0, False

    def handleContentChunk(self, data: bytes) -> None:
        self.size += len(data)
        self.dropped = self.dropped or bodies.too_large(self.route, self.size)
        if not self.dropped:
            super().handleContentChunk(data)

    def process(self) -> Any:
        network.note_connection(self.host.host, self.client.host)
        if watch.aside and self.route.removesuffix("/") not in PROBES:
            return self.transport.abortConnection()
        if self.size:  # A chunked body comes without this header.
            self.requestHeaders.setRawHeaders("Content-Length", [str(self.size)])
        if self.dropped:
            self.content.truncate(0)
        return super().process()


class _Connection(HTTPChannel):
    """A request is made while its first line is read, but is told that line only after its body."""

    requestFactory = _Request  # type: ignore[assignment]
    line = b""

    def lineReceived(self, line: bytes) -> None:
        self.line = line
        super().lineReceived(line)  # type: ignore[no-untyped-call]


class _Connections(HTTPFactory):
    protocol = _Connection  # type: ignore[assignment]

    def __init__(self, server: Server) -> None:
        super().__init__()
        self.server = server


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    def onConnect(self, request: Any) -> Any:
        if not _SAFARI_15.search(request.headers.get("user-agent", "")):
            self.perMessageCompressionAccept = self._compression
        return super().onConnect(request)

    def _compression(self, offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
        """A window of 2 KB holds about one update, and costs about 22 KB a socket. A device that
        lets us choose its own gets 1 KB, which holds a move, in place of 32."""
        for offer in offers:
            if isinstance(offer, PerMessageDeflateOffer):
                return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                    offer,
                    request_max_window_bits=10 if offer.accept_max_window_bits else 0,
                    window_bits=min(11, offer.request_max_window_bits or 15),
                    mem_level=4,
                    max_message_size=self.maxMessagePayloadSize + 1,
                )
        return None

    def onMessageBegin(self, isBinary: bool) -> None:
        super().onMessageBegin(isBinary)
        self.inflated = 0

    def onMessageFrameData(self, payload: bytes) -> None:
        """The Autobahn that a Mac installs counts a message's bytes before they are inflated."""
        self.inflated += len(payload)
        if self.inflated > self.maxMessagePayloadSize:
            self.dropConnection(abort=True)
        else:
            super().onMessageFrameData(payload)

    def onOpen(self) -> None:
        super().onOpen()
        _sockets.add(self)

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        if len(payload) <= self.maxMessagePayloadSize:
            super().sendMessage(payload, isBinary, doNotCompress=len(payload) < _WORTH_COMPRESSING)
        else:  # Autobahn's frame-based interface sends a message of any length.
            # Safari is reported to fail on a compressed message of several frames.
            self.beginMessage(isBinary, doNotCompress=True)
            self.sendMessageFrame(payload)
            self.endMessage()


async def step_aside_if_cut_off() -> None:
    await watch.compare()
    while watch.aside and _sockets:
        _sockets.pop().dropConnection(abort=True)


class Daphne(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        port.factory = _Connections(self)
        self.ws_factory.protocol = _Socket
        super().listen_success(port)
