"""What a page does when the network misbehaves. Speed is a benchmark's business, not a test's."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import is_over, press

IN_TURNS = {"first_seat": 1, "plan_ahead": False}


def draw(page):
    return page.locator("form:has([value^='Draw:']) button:enabled").first


def two_players(room, prepare):
    """Klimato, untimed, with Amara to move. `prepare` gets her page before she joins."""
    lesson = room.open_lesson("klimato", seed=1, pace=0, options=IN_TURNS)
    prepare(amara := room.device())
    lesson.join("Amara", page=amara)
    _, ben = lesson.seat(["Amara", "Ben"])
    lesson.start()
    expect(draw(amara)).to_be_visible()
    return lesson, amara, ben


def draws(lesson):
    return [actor for _, _, actor, command in lesson.log() if '"Draw"' in command]


class Wire:
    """Stands between a page and the server. `downstream` decides what the page gets."""

    def __init__(self):
        self.dead, self.downstream = False, lambda message: [message]

    def attach(self, page):
        page.route_web_socket(re.compile("/ws/"), self._connect)
        page.route("**/play/", lambda route: route.abort() if self.dead else route.continue_())

    def _connect(self, page_side):
        if self.dead:
            return
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda message: self.dead or server_side.send(message))
        server_side.on_message(
            lambda message: self.dead or [page_side.send(one) for one in self.downstream(message)]
        )


def test_cs02_a_sleeping_tablet_says_so_confirms_nothing_and_catches_up_untouched(room):
    wire = Wire()
    lesson, amara, ben = two_players(room, wire.attach)
    press(draw(amara))

    wire.dead = True
    press(draw(ben))
    expect(amara.locator("#offline")).to_be_visible()
    expect(draw(amara)).to_have_count(0)
    expect(lesson.console.locator("#card-1")).to_contain_text("Offline:", timeout=60_000)

    wire.dead = False
    expect(draw(amara)).to_be_visible()
    expect(amara.locator("#offline")).to_be_hidden()
    expect(lesson.console.locator("#card-1")).not_to_contain_text("Offline:")


def test_cs08_a_move_whose_answer_is_lost_counts_once_and_the_pupil_is_told(room):
    wire = Wire()
    lesson, amara, ben = two_players(room, wire.attach)
    expect(amara.locator("#live")).to_have_attribute("data-link", "socket")
    draw(amara).click()
    expect(amara.locator("#ask-yes")).to_be_visible()
    wire.downstream = lambda message: [] if '"ack"' in message else [message]

    amara.locator("#ask-yes").dblclick()

    expect(amara.locator("#toast")).to_have_text("Your move went through.")
    expect(draw(ben)).to_be_visible()
    assert draws(lesson) == [0]


def test_cs03_lost_repeated_and_reordered_updates_never_take_the_screen_back(room):
    wire = Wire()
    lesson, amara, ben = two_players(room, wire.attach)
    expect(amara.locator("#live")).to_have_attribute("data-link", "socket")
    amara.evaluate(
        """() => { window.seen = []; document.addEventListener('live:updated',
            () => seen.push(Number(page.root.dataset.revision.split('.')[1]))) }"""
    )
    held = []

    def only_updates(change):
        return lambda message: change(message) if "parts" in json.loads(message) else [message]

    def swapped(message):
        held.append(message)
        return held[::-1] if len(held) == 2 else []

    for mishap in (lambda message: [message, message], lambda message: [], swapped):
        wire.downstream = only_updates(mishap)
        draw(amara).click()
        amara.locator("#ask-yes").click()
        press(draw(ben))
        newest = re.compile(rf"\.{len(lesson.log()) - 1}$")
        expect(amara.locator("#live")).to_have_attribute("data-revision", newest)
        expect(draw(amara)).to_be_visible()

    seen = amara.evaluate("seen")
    assert seen == sorted(seen) and draws(lesson) == [0, 1] * 3


FILTERS = {
    "refused": "class { constructor() { setTimeout(() => this.onclose(), 10) } close() {} }",
    "left hanging": "class { close() {} }",
    "cut at once": """class extends WebSocket { constructor(address) {
        super(address); this.addEventListener('open', () => this.close()) } }""",
}


@pytest.mark.parametrize("socket", FILTERS)
def test_cs04_without_sockets_a_game_is_played_by_polling(room, socket):
    script = f"window.WebSocket = {FILTERS[socket]}"
    lesson, amara, ben = two_players(room, lambda page: page.add_init_script(script))
    press(draw(amara))
    press(draw(ben))
    expect(draw(amara)).to_be_visible()
    expect(amara.locator("#live")).to_have_attribute("data-link", "polling")

    lesson.order("last-round")
    press(draw(amara))
    press(draw(ben))

    expect(amara.locator(".table--over")).to_be_visible()
    assert draws(lesson) == [0, 1, 0, 1]


def test_a_game_is_playable_as_plain_forms_without_a_script(room):
    lesson = room.open_lesson("klimato", seed=1, pace=0, options=IN_TURNS)
    amara = lesson.join("Amara", java_script_enabled=False)
    lesson.seat(["Amara", None])
    lesson.order("start")
    amara.reload()

    with amara.expect_navigation():
        draw(amara).click()

    assert draws(lesson)[0] == 0 and not is_over(amara)


def test_a_tablet_whose_clock_is_set_back_loses_no_tap_and_stays_online(room):
    wire = Wire()
    lesson, amara, ben = two_players(room, wire.attach)
    expect(amara.locator("#live")).to_have_attribute("data-link", "socket")
    press(draw(amara))
    press(draw(ben))
    amara.evaluate("() => { const now = Date.now; Date.now = () => now() - 3600 * 1000 }")

    # Only time going forwards tells the page that this socket has died.
    wire.downstream = lambda message: []
    expect(amara.locator("#live")).to_have_attribute("data-link", "polling")
    press(draw(amara))

    expect(draw(ben)).to_be_visible()
    expect(amara.locator("#offline")).to_be_hidden()
    assert draws(lesson) == [0, 1, 0]


def test_a_sheet_is_sent_only_while_open_and_outlasts_moves_and_a_new_socket(room):
    wire = Wire()
    _, amara, ben = two_players(room, wire.attach)
    press(draw(amara))
    feed, link = amara.locator("#table-events"), amara.locator("#live")
    expect(link).to_have_attribute("data-link", "socket")
    expect(feed).to_have_count(0)

    amara.get_by_role("link", name="What happened").click()
    expect(feed).to_contain_text("Rabbit City took a card")
    wire.dead = True
    expect(link).to_have_attribute("data-link", "lost")
    press(draw(ben))
    wire.dead = False

    expect(link).to_have_attribute("data-link", "socket")
    expect(feed).to_contain_text("Turtle City took a card")
    expect(feed).to_be_visible()
    amara.keyboard.press("Escape")
    expect(feed).to_have_count(0)


def test_a_link_shows_its_tap_until_its_sheet_arrives(room):
    wire, held = Wire(), []
    _, amara, _ = two_players(room, wire.attach)
    expect(amara.locator("#live")).to_have_attribute("data-link", "socket")
    card = amara.locator(".kl-card").first

    wire.downstream = lambda message: held.append(message) or []
    card.click()
    expect(card).to_have_class(re.compile("is-pending"))
    wire.downstream = lambda message: [*(held.pop(0) for _ in held[:]), message]

    expect(amara.locator(".sheet.is-open")).to_be_visible()
    expect(amara.locator(".is-pending")).to_have_count(0)
