"""Extra time for some seats. Their timers fire later, so no rule or log entry knows of it."""

from classroom.play.snapshot import Housekeeping
from games.engine import referee
from games.engine.commands import Expire
from games.engine.game import AnyGame
from games.engine.model import State

PERCENT = 50  # Of a time limit.


def follow(housekeeping: Housekeeping, game: AnyGame, state: State) -> None:
    """A decision stays longer to its end. A clock that fell as one pupil moved would name them."""
    if state.outcome:
        housekeeping.extra_time = []
    if not (seats := _seats(housekeeping)):
        housekeeping.longer_stage = None
    elif housekeeping.longer_stage != state.stage:
        all_read = (timer := state.main_timer) and game.limits_by_key[timer].pause
        is_theirs = all_read or not seats.isdisjoint(game.rules.status(state).awaited)
        housekeeping.longer_stage = state.stage if is_theirs else None


def next_timer(
    housekeeping: Housekeeping, game: AnyGame, state: State
) -> tuple[int, Expire] | None:
    """As `referee.next_timer`."""
    if not housekeeping.extra_time:
        return referee.next_timer(state)
    running = [
        (at + _extra(housekeeping, game, state, timer), timer)
        for timer, at in state.deadlines.items()
        if at is not None
    ]
    return (min(running)[0], Expire(min(running)[1])) if running else None


def time_left(housekeeping: Housekeeping, game: AnyGame, state: State, now: int) -> int | None:
    """As `referee.time_left`."""
    if housekeeping.extra_time and (timer := state.main_timer):
        now -= _extra(housekeeping, game, state, timer)
    return referee.time_left(state, now)


def _seats(housekeeping: Housekeeping) -> set[int]:
    return set(housekeeping.extra_time) - housekeeping.bots.keys()


def _extra(housekeeping: Housekeeping, game: AnyGame, state: State, timer: str) -> int:
    key, is_aside, _ = timer.partition(":")
    if is_aside:  # Only the rules know whom an offer's timer is for, so the whole table gains.
        is_longer = bool(_seats(housekeeping)) and not game.limits_by_key[key].pause
    else:
        is_longer = housekeeping.longer_stage == state.stage
    return state.setup.milliseconds(key) * PERCENT // 100 if is_longer else 0
