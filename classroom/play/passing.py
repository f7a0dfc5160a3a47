"""One device for a whole table. A seat shows only after a tap, and the cover stops the clock.

The cover hides the seats and leaves the public board in sight.
"""

from classroom.play import clock
from classroom.play.snapshot import Passing
from games.engine import referee
from games.engine.game import AnyGame
from games.engine.model import State


def cover(passing: Passing, *, by_choice: bool = False) -> None:
    passing.showing, passing.by_choice = None, by_choice


def follow(passing: Passing, game: AnyGame, state: State, bots: set[int]) -> None:
    """Bring it up to date with the game. This can put the cover up, but never shows a seat."""
    people = [] if state.outcome else [s for s in range(state.setup.seats) if s not in bots]
    awaited = [seat for seat in game.rules.status(state).awaited if seat in people]
    moved_on = state.stage != passing.stage
    if moved_on:
        passing.stage, passing.served, passing.by_choice = state.stage, [], False
        passing.is_new = _has_extra_time(game, state)
    done = passing.showing not in awaited and (moved_on or passing.was_awaited)
    if passing.showing is not None and (done or passing.showing not in people):
        cover(passing)
    passing.was_awaited = passing.showing in awaited
    if passing.showing is not None:
        passing.offered = []
    elif passing.by_choice:
        passing.offered = [
            s for s in people if s in awaited or game.rules.prompts(game.rules.view(state, s))
        ]
    else:
        passing.offered = [seat for seat in awaited if seat not in passing.served] or awaited
    passing.covered_at = (passing.covered_at or clock.wall()) if passing.offered else None


def _has_extra_time(game: AnyGame, state: State) -> bool:
    timer, length = state.main_timer, referee.time_left(state, state.stage_since)
    return bool(timer and length and length > state.setup.milliseconds(timer))


def owes_time(passing: Passing, game: AnyGame, state: State, bots: set[int]) -> bool:
    """Whether the table waits for a pupil who has not yet had the device for this decision."""
    return bool(set(game.rules.status(state).awaited) - bots - set(passing.served))
