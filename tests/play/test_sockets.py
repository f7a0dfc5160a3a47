"""Sockets and polls at awkward moments: just after an order, and in a crowd."""

import asyncio

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator

from classroom.lessons import devices
from classroom.lessons.pupil.screen import PupilScreen
from classroom.live import backlog, crowding, database, garbage, sockets
from classroom.live.hub import hub
from classroom.live.screens import Visitor
from tests.support.asgi import close_connections, socket_of, tab
from tests.support.client import bot_move, form_for


def cookies_of(device):
    return {devices.COOKIE: device.client.cookies[devices.COOKIE].value}


def test_a_screen_that_has_not_heard_of_the_start_takes_a_move(sit):
    sitting = sit()
    sitting.seat(3)
    screen = PupilScreen(Visitor(cookies_of(sitting.seats[0]), "/play/", "", "en"))
    screen.load()
    sitting.order("start")
    state, table = sitting.frame().state, sitting.table()
    fields = form_for(sitting.game, state, *bot_move(sitting.game, state, table.seeds, [0]))

    assert screen.frame is None
    assert screen.submit(fields) is None
    assert sitting.table().revision == table.revision + 1


@pytest.mark.django_db(transaction=True)
def test_in_a_crowd_sockets_are_told_to_wait_and_one_that_leaves_costs_no_load(sit, monkeypatch):
    sitting, loads, load = sit(), [], PupilScreen.load
    sitting.seat(3)
    monkeypatch.setattr(sockets, "LONGEST_HANDSHAKE", 0.01)
    monkeypatch.setattr(garbage.closed_sockets, "count", 0)
    monkeypatch.setattr(PupilScreen, "load", lambda screen: (loads.append(screen), load(screen)))

    async def crowd():
        line = database._turns[asyncio.get_running_loop()] = asyncio.Semaphore(0)
        leaver, stayer = (socket_of(one.client) for one in sitting.seats[:2])
        for socket in (leaver, stayer):
            assert (await socket.connect(30))[0]
            assert await socket.receive_json_from(30) == {"wait": True}
        await leaver.disconnect()
        line.release()
        assert "Pupil 1b" in (await stayer.receive_json_from(30))["page"]
        await stayer.disconnect()
        await close_connections()

    async_to_sync(crowd)()

    assert (len(loads), garbage.closed_sockets.count) == (1, 2)
    assert not sockets.open_sockets and not any(hub.listeners.values())


def with_socket(sitting, talk):
    async def connected():
        async with tab(sitting.seats[0].client) as opened:
            await talk(opened.socket, await opened.socket.receive_json_from(30))
        await close_connections()

    async_to_sync(connected)()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("claim", [lambda sent: 10**9, lambda sent: sent], ids=["huge", "counted"])
def test_a_device_that_asks_for_pages_and_only_claims_to_read_them_is_cut_off(sit, claim):
    async def talk(socket, first):
        (served,) = sockets.open_sockets
        for sent in range(1, 1 + backlog.MOST_UPDATES):
            await socket.send_json_to({"resync": True, "read": claim(sent)})
            await socket.receive_from(30)
            await served.tick(0)
            if served not in sockets.open_sockets:
                assert await socket.receive_output(30) == {"type": "websocket.close", "code": 4000}
                assert sent * len(first["page"]) < 1.2 * backlog.MOST_CHARACTERS
                return
        raise AssertionError("The socket was never closed.")

    with_socket(sit("klimato").start(), talk)


@pytest.mark.django_db(transaction=True)
def test_a_device_that_reads_is_never_cut_off(sit):
    async def talk(socket, update):
        (served,) = sockets.open_sockets
        for _ in range(backlog.MOST_UPDATES + 10):
            await socket.send_json_to({"resync": True, "read": (read := update["n"])})
            update = await socket.receive_json_from(30)
            assert update.get("after", update["n"] - 1) == read
            await served.tick(0)
        assert served in sockets.open_sockets

    with_socket(sit("klimato").start(), talk)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("key", ["unknown", "fields"])
@pytest.mark.parametrize(("opens", "closes"), [("[", "]"), ('{"":', "}")])
def test_a_deeply_nested_message_is_refused_like_any_bad_one(sit, key, opens, closes):
    depth = 16_000 // len(opens + closes)

    async def talk(socket, first):
        await socket.send_to(f'{{"{key}":{opens * depth}1{closes * depth}}}')
        answer = await socket.receive_json_from(30)
        assert answer["reason"] == "That move is incomplete or could not be read."
        await socket.send_json_to({"resync": True})
        assert "page" in await socket.receive_json_from(30)

    with_socket(sit().start(), talk)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("is_legal", "closes", "stays_open"),
    [(True, True, False), (True, False, True), (False, True, True)],
)
def test_a_move_is_answered_in_its_update_which_drops_the_sheet_that_it_closes(
    sit, is_legal, closes, stays_open
):
    sitting = sit().start()
    state, seeds = sitting.frame().state, sitting.table().seeds
    fields = form_for(sitting.game, state, *bot_move(sitting.game, state, seeds, [0]))

    async def talk(socket, first):
        notices = asyncio.create_task(hub.run())
        await socket.send_json_to({"sheet": "ky-cards"})
        assert (await socket.receive_json_from(30))["parts"]["ky-cards"]
        move = fields if is_legal else [("prompt", "Stale:0")]
        await socket.send_json_to({"id": "tap", "fields": move, "closes": closes})
        answer = await socket.receive_json_from(30)
        assert (answer["ack"], answer["ok"]) == ("tap", is_legal)
        if is_legal:
            assert answer["rev"] > first["rev"]
            assert (answer["parts"].get("ky-cards") != "") == stays_open
        await socket.send_json_to({"resync": True})
        assert ('id="ky-cards"' in (await socket.receive_json_from(30))["page"]) == stays_open
        notices.cancel()

    with_socket(sitting, talk)


def test_garbage_is_collected_once_as_many_sockets_have_closed_as_are_open(monkeypatch):
    closed, collected_at = garbage.ClosedSockets(), []
    monkeypatch.setattr(garbage.gc, "collect", lambda: collected_at.append(so_far))
    for so_far in range(1, 201):
        closed.count += 1
        closed.collect_if_due(100 if so_far <= 100 else 0)
    assert collected_at == [100, 130, 160, 190]


async def test_polls_beyond_the_limit_are_told_to_wait_but_moves_and_pages_are_not():
    entered, free = asyncio.Semaphore(0), asyncio.Event()

    async def pages(scope, receive, send):
        if scope["path"] == "/slow/":
            entered.release()
            await free.wait()
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": b""})

    application = crowding.shedding_polls(pages)

    async def status(method="GET", path="/play/", headers=((b"x-live", b"none"),)):
        asker = HttpCommunicator(application, method, path, headers=headers)
        return (await asker.get_response(30))["status"]

    slow = [asyncio.create_task(status(path="/slow/")) for _ in range(crowding.MOST_POLLS)]
    for _ in slow:
        await entered.acquire()
    assert [await status(), await status("POST"), await status(headers=())] == [503, 200, 200]
    free.set()
    assert set(await asyncio.gather(*slow)) == {200}
    assert await status() == 200
