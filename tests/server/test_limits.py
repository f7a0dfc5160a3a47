"""What the real server takes in and sends out. These fail if Daphne's adapter stops fitting."""

import asyncio
import json
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from classroom.core.bodies import LARGEST_FORM, LARGEST_UPLOAD
from scripts.tooling.environment import ROOT
from scripts.tooling.services import LOOPBACK, Process, Web, environment
from tests.support import sockets

LIMIT = 128 * 1024
IMPORT = f"/classes/{uuid4()}/import/"
FORM, PARTS = "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"
SERVER = """
import asyncio, json, select, sys, django
django.setup()
from twisted.web import http
from classroom.operations import many_sockets, server

parsed = []
http.parse_qs = lambda text, *rest: parsed.append(len(text)) or {}

def windows_select(readers, writers, errors, timeout):
    if max(len(readers), len(writers), len(errors)) > 512:
        raise ValueError("too many file descriptors in select()")
    poll = select.poll()
    for fd in {*readers, *writers}:
        poll.register(fd, select.POLLIN * (fd in readers) | select.POLLOUT * (fd in writers))
    found = dict(poll.poll(None if timeout is None else timeout * 1000))
    return (
        [fd for fd in readers if found.get(fd, 0) & ~select.POLLOUT],
        [fd for fd in writers if found.get(fd, 0) & ~select.POLLIN],
        [],
    )

async def application(scope, receive, send):
    if scope["type"] == "http":
        size, more = 0, True
        while more:
            message = await receive()
            size, more = size + len(message["body"]), message["more_body"]
        body = json.dumps({"given": size, "parsed": sum(parsed)}).encode()
        await send({"type": "http.response.start", "status": 200})
        return await send({"type": "http.response.body", "body": body})
    await receive()
    await send({"type": "websocket.accept"})
    while text := (await receive()).get("text"):
        size = int(text) if text.isdigit() else len(text)
        await send({"type": "websocket.send", "text": str(size % 10) * size})

loop = many_sockets.event_loop()
if sys.argv[2] == "windows":
    select.select = windows_select
    loop = asyncio.SelectorEventLoop(many_sockets.BatchedSelector())
server.run_daphne(application, loop, "127.0.0.1", sys.argv[1], lambda _: print("ready", flush=True))
"""


def started(server, system):
    settings = environment({"DJANGO_SETTINGS_MODULE": "tests.settings"})
    server.spawn([sys.executable, "-c", SERVER, server.port, system], cwd=ROOT, env=settings)
    server.url = f"http://{LOOPBACK}:{server.port}"
    return server.wait_until(server.says("ready\n"))


@pytest.fixture(scope="module")
def echo():
    with Process() as server:
        yield started(server, "any")


@pytest.fixture(scope="module")
def web():
    with Web() as web:
        yield web.start()


def post(server, path, body, kind=FORM, **headers):
    with closing(HTTPConnection(LOOPBACK, server.port, timeout=60)) as browser:
        browser.request("POST", path, body, {"Content-Type": kind, **headers})
        response = browser.getresponse()
        return response.status, response.read().decode()


def chunked(body):
    return (body[at : at + 50_000] for at in range(0, len(body), 50_000))


@pytest.mark.parametrize(
    ("browser", "is_compressed"),
    [
        ("(X11; CrOS x86_64) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36", True),
        ("(Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.4 Safari/605", True),
        ("(Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/15.2 Safari/605", False),
        ("(iPad; CPU OS 15_1 like Mac OS X) AppleWebKit/605.1.15 CriOS/96.0 Safari/604.1", False),
    ],
)
async def test_sockets_are_compressed_except_for_safari_15(echo, browser, is_compressed):
    async with sockets.open_socket(echo.url, "/", user_agent_header=browser) as device:
        assert bool(device.protocol.extensions) == is_compressed


@pytest.mark.parametrize(("lets_us_choose", "bits"), [(True, 10), (None, 15)])
async def test_a_device_compresses_with_a_small_window_if_it_can(echo, lets_us_choose, bits):
    offer = ClientPerMessageDeflateFactory(client_max_window_bits=lets_us_choose)
    async with sockets.open_socket(echo.url, "/", extensions=[offer], compression=None) as device:
        assert device.protocol.extensions[0].local_max_window_bits == bits
        await device.send("3")
        assert await device.recv() == "333"


@pytest.mark.parametrize("compression", ["deflate", None])
async def test_messages_of_every_size_reach_a_slow_reader_whole_and_in_order(echo, compression):
    sizes = [1, 125, 126, 65_535, 65_536, LIMIT, LIMIT + 1, 7, 3_000_001, *range(200_000, 200_040)]
    async with (
        sockets.open_socket(echo.url, "/", compression=compression) as device,
        asyncio.timeout(60),
    ):
        for size in sizes:
            await device.send(str(size))
        for size in sizes:
            assert await device.recv() == str(size % 10) * size


@pytest.mark.parametrize("pieces", [["x" * (LIMIT + 1)], ["x" * LIMIT, "x"]], ids=len)
@pytest.mark.parametrize("compression", ["deflate", None])
async def test_a_message_past_the_limit_closes_the_socket_unread(echo, pieces, compression):
    async with (
        sockets.open_socket(echo.url, "/", compression=compression) as device,
        asyncio.timeout(60),
    ):
        await device.send("x" * LIMIT)
        assert len(await device.recv()) == LIMIT
        with pytest.raises(ConnectionClosed):
            await device.send(pieces)
            await device.recv()


@pytest.mark.parametrize("sent", [bytes, chunked])
@pytest.mark.parametrize(
    ("path", "limit"), [("/", LARGEST_FORM), (IMPORT, LARGEST_UPLOAD)], ids=["form", "upload"]
)
def test_the_server_parses_no_body_and_passes_on_none_past_its_limit(echo, path, limit, sent):
    body = b"a=1&" * (limit // 4)
    assert json.loads(post(echo, path, sent(body))[1]) == {"given": limit, "parsed": 0}
    assert json.loads(post(echo, path, sent(body + b"a"))[1]) == {"given": 0, "parsed": 0}


@pytest.mark.parametrize("sent", [bytes, chunked])
@pytest.mark.parametrize(("kind", "piece"), [(FORM, b"a=1&"), (PARTS, b"--b\r\n\r\n\r\n")])
def test_millions_of_tiny_fields_are_refused_on_every_route(web, kind, piece, sent):
    body, cookie = piece * (30_000_000 // len(piece)), {"Cookie": f"csrftoken={'a' * 32}"}
    post(web, "/", urlencode({"code": "none"}))
    before = web.cpu_seconds()
    status, page = post(web, "/", sent(body), kind, **cookie, **{"Accept-Language": "de"})
    assert (status, "zu groß" in page) == (413, True)
    assert post(web, IMPORT, sent(body), kind, **cookie)[0] == 403  # Nobody is signed in.
    assert web.cpu_seconds() - before < 4  # Parsing one takes over 7 s.
    assert "ERROR" not in web.log()


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for Windows with poll()")
async def test_150_pupils_browsers_fit_in_windows_select():
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with Process() as server, ExitStack() as held:
        started(server, "windows")
        async with sockets.open_socket(server.url, "/") as first, asyncio.timeout(60):
            for _ in range(150 * 7):
                held.enter_context(socket.create_connection((LOOPBACK, server.port)))
            async with sockets.open_socket(server.url, "/") as last:
                for device in (first, last):
                    await device.send("3000001")
                    assert await device.recv() == "1" * 3_000_001


async def test_stopping_with_open_connections_is_quiet():
    with Web() as web:
        web.start()
        with closing(HTTPConnection(LOOPBACK, web.port)) as browser:
            browser.request("GET", "/")
            browser.getresponse().read()
            with socket.create_connection((LOOPBACK, web.port)) as slow:
                slow.sendall(b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n")
                await asyncio.sleep(0.2)
                web.stop()
        assert web.child.returncode == 0
        assert "ERROR" not in web.log()
        assert "Traceback" not in web.log()
