"""What is done to a table besides playing: pauses, bots, time. All of it is logged."""

from uuid import UUID

from classroom.play import clock, passing
from classroom.play.services import command_run
from classroom.play.snapshot import Passing
from classroom.play.writing import By, Writing
from games.engine import commands
from games.engine.game import LONGEST_LIMIT
from games.engine.model import TEACHER, Move
from games.engine.refusal import Refusal
from games.engine.text import say

TableId = UUID | str
MOVED_ON = Refusal("stale", say("The table has moved on. Look again before you try once more."))


def table_pause(table_id: TableId, reason: str = "teacher") -> None:
    """The reason "freeze" never replaces another, since it ends without a look at the table."""

    def action(locked: Writing) -> None:
        already = locked.housekeeping.paused_by
        if locked.state.outcome or already == reason or (already and reason == "freeze"):
            return
        locked.set_clock(locked.now, None)
        locked.housekeeping.paused_by = reason
        locked.note("pause", reason=reason)

    command_run(table_id, "", action)


def table_resume(table_id: TableId, only_if: str | None = None) -> None:
    """`only_if` names the one reason for a pause that this ends."""

    def action(locked: Writing) -> None:
        if locked.housekeeping.paused_by and only_if in (None, locked.housekeeping.paused_by):
            locked.set_clock(locked.now, clock.wall())
            locked.housekeeping.paused_by = ""
            locked.note("resume")

    command_run(table_id, "", action)


def table_note(table_id: TableId, name: str, **details: int | str) -> None:
    command_run(table_id, "", lambda locked: locked.note(name, None, **details))  # type: ignore[arg-type]


def table_command(
    table_id: TableId, move: Move, command_id: str = "", stage: int | None = None
) -> Refusal | None:
    """One of the engine's own moves. With `stage`, it holds only for the decision that was seen."""

    def action(locked: Writing) -> None:
        if stage not in (None, locked.state.stage):
            raise MOVED_ON
        if not (isinstance(move, commands.EndAfterRound) and locked.state.last_round):
            locked.play(TEACHER, move, By.TEACHER, command_id=command_id)

    return command_run(table_id, command_id, action)


def seat_set_absent(table_id: TableId, seat: int, absent: bool) -> None:
    def action(locked: Writing) -> None:
        if not locked.paused and absent != (seat in locked.state.absent):
            locked.play(TEACHER, commands.SetAbsent(seat, absent), By.TIMER)

    command_run(table_id, "", action)


def seat_set_bot(table_id: TableId, seat: int, style: str | None) -> None:
    """Hand a seat to a bot, or back to people, who get the full time for their first decision."""

    def action(locked: Writing) -> None:
        bots, state = locked.housekeeping.bots, locked.state
        if state.outcome or bots.get(seat) == style:
            return
        role = locked.roles[seat].name
        if style:
            bots[seat] = style
            locked.note("bot", say("A bot now plays %(role)s.", role=role), seat=seat)
        else:
            del bots[seat]
            locked.note("human", say("A pupil now plays %(role)s.", role=role), seat=seat)
            _give_full_time(locked, seat, By.TEACHER, is_new=True)
        if seat in state.absent:
            locked.play(TEACHER, commands.SetAbsent(seat, False), By.TIMER)
        locked.nudge_bots()

    command_run(table_id, "", action)


def seats_set_extra_time(table_id: TableId, seats: list[int]) -> None:
    """This alone is not logged: a log outlives its pupils' names, and can be exported."""

    def action(locked: Writing) -> None:
        locked.housekeeping.extra_time, locked.changed = seats, True

    command_run(table_id, "", action)


def bots_press(table_id: TableId, percent: int) -> None:
    def action(locked: Writing) -> None:
        if percent != locked.housekeeping.pressure and not locked.state.outcome:
            locked.housekeeping.pressure = percent
            locked.note("pressure", by=By.TIMER, percent=percent)

    command_run(table_id, "", action)


def _give_full_time(locked: Writing, seat: int, by: str, *, is_new: bool = False) -> None:
    state, timer = locked.state, locked.state.main_timer
    if not timer or (deadline := state.deadlines[timer]) is None:
        return
    if seat not in locked.game.rules.status(state).awaited:
        return
    left = deadline - locked.now  # Below 0 during extra time.
    extra = locked.game.limits_by_key[timer].first * state.setup.pace * 10 if is_new else 0
    if (seconds := (state.setup.milliseconds(timer) + extra - left) // 1000) > 0:
        locked.play(TEACHER, commands.AddTime(min(seconds, LONGEST_LIMIT)), by)


def device_set_passed(table_id: TableId, passed: bool) -> None:
    """Also after any change of seats, because that puts the cover up."""

    def action(locked: Writing) -> None:
        if device := locked.housekeeping.passing:
            passing.cover(device)
        elif not passed:
            return
        locked.housekeeping.passing = (device or Passing()) if passed else None
        locked.note("passing", on=int(passed))

    command_run(table_id, "", action)


def seat_show(table_id: TableId, seat: int | None) -> Refusal | None:
    """A tap on a name on the cover or, with no seat, on "Pass the device on"."""

    def action(locked: Writing) -> None:
        device = locked.housekeeping.passing
        if device is None or locked.paused:
            raise Refusal("paused", say("You cannot do that right now."))
        if seat is None:
            passing.cover(device, by_choice=True)
            locked.note("cover", by=By.PUPIL)
        elif seat != device.showing:
            if seat not in device.offered or device.stage != locked.state.stage:
                raise Refusal("stale", say("Too late: the game has moved on."))
            device.showing, device.by_choice, device.was_awaited = seat, False, False
            locked.note("show", by=By.PUPIL, actor=seat)
            if seat not in device.served:
                device.served = [*device.served, seat]
                told = locked.housekeeping.feed
                _give_full_time(locked, seat, By.TIMER, is_new=device.is_new)
                locked.housekeeping.feed = told  # Its line would say that the teacher did it.

    return command_run(table_id, "", action)
