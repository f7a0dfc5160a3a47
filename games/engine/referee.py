"""Starts games and applies moves: the only way in which a state changes."""

from typing import Any, TypeVar

from msgspec.structs import replace

from games.engine import commands
from games.engine.codec import can_be_cloned, clone
from games.engine.game import LONGEST_LIMIT, Game
from games.engine.luck import Seeds
from games.engine.model import TEACHER, TIMER, Fact, Move, Setup, State
from games.engine.refusal import Refusal
from games.engine.step import Step
from games.engine.text import say

S = TypeVar("S", bound=State)
SLOWEST_PACE = 1000


def start(game: Game[S, Any], setup: Setup, seeds: Seeds) -> tuple[S, list[Fact]]:
    step = Step(game.rules.blank(setup), seeds, 0, game.limits_by_key)
    game.rules.deal(step)
    return step.state, step.facts


def apply(
    game: Game[S, Any],
    state: S,
    actor: int,
    move: Move,
    seeds: Seeds,
    now: int,
    prompt: str | None = None,
) -> tuple[S, list[Fact]]:
    """The next state and its facts, or a Refusal. `state` itself never changes.

    A move that names its `prompt` is refused once that prompt has closed.
    """
    if state.outcome:
        raise Refusal("over", say("This game is over."))
    if not _is_command(actor, move):
        _check_prompt(game, state, actor, move, prompt)
        _check_size(move)
    step = Step(clone(state), seeds, now, game.limits_by_key)
    perform(game, step, actor, move)
    return step.state, step.facts


def perform(game: Game[S, Any], step: Step[S], actor: int, move: Move) -> None:
    """Change the step's own state, for a move that is known to be on offer."""
    if actor == TIMER and isinstance(move, commands.Expire):
        if move.timer not in step.state.deadlines:
            raise Refusal("timer", say("That clock is not running."))
        step.stop_timer(move.timer)
        # Only the table's own clock is public: another may belong to a private offer.
        step.tell(commands.TimeRanOut(move.timer, audience=() if ":" in move.timer else None))
        game.rules.expire(step, move.timer)
    elif _is_command(actor, move):
        _intervene(game, step, move)
    else:
        game.rules.play(step, actor, move)
    while step.state.coming and not step.state.outcome and game.rules.is_calm(step.state):
        step.tell(commands.EventStruck(event := step.state.coming.pop(0)))
        game.rules.strike(step, event)
        step.tell(commands.EventOver())


def next_timer(state: State) -> tuple[int, commands.Expire] | None:
    """The earliest deadline, in game time, with the move that it fires."""
    running = [(at, timer) for timer, at in state.deadlines.items() if at is not None]
    if not running:
        return None
    at, timer = min(running)
    return at, commands.Expire(timer)


def time_left(state: State, now: int) -> int | None:
    """Milliseconds on the clock that the table sees: that of the current decision."""
    at = state.deadlines[timer] if (timer := state.main_timer) else None
    return None if at is None else max(0, at - now)


def _is_command(actor: int, move: Move) -> bool:
    if actor == TIMER:
        return isinstance(move, commands.Expire)
    return actor == TEACHER and isinstance(move, commands.TEACHER_MOVES)


def _check_prompt(game: Game[S, Any], state: S, actor: int, move: Move, named: str | None) -> None:
    seated = actor == TEACHER or 0 <= actor < state.setup.seats
    for prompt in game.rules.prompts(game.rules.view(state, actor)) if seated else ():
        if prompt.move is type(move) and named in (None, prompt.id):
            return
    if named and not named.endswith(f":{state.stage}"):
        raise Refusal("stale", say("Too late: the game has moved on."))
    raise Refusal("no-prompt", say("You cannot do that right now."))


def _check_size(move: Move) -> None:
    """A state that kept a number of over 64 bits could not be copied for any later move."""
    if not can_be_cloned(move):
        raise Refusal("oversized", say("That move is too large."))


def _intervene(game: Game[S, Any], step: Step[S], move: Move) -> None:
    state, action = step.state, type(move).__name__
    match move:
        case commands.Skip(seat):
            if seat not in game.rules.status(state).awaited:
                raise Refusal("skip", say("The table is not waiting for that seat."))
            step.tell(commands.TeacherActed(action, seat))
            game.rules.skip(step, seat)
        case commands.AddTime(seconds):
            if not 0 < seconds <= LONGEST_LIMIT:
                raise Refusal("time", say("Add between one second and one hour."))
            for timer, at in state.deadlines.items():
                state.deadlines[timer] = None if at is None else at + seconds * 1000
            step.tell(commands.TeacherActed(action, seconds))
        case commands.SetPace(percent):
            if not 0 <= percent <= SLOWEST_PACE:
                raise Refusal("time", say("Time limits can be up to ten times as long."))
            state.setup = replace(state.setup, pace=percent)
            for timer in state.deadlines:
                # A breather may offer no move, so one that is running is left to run out.
                if step.length(timer) or not step.limit(timer).pause:
                    is_new = timer in state.welcomed
                    step.start_timer(timer)
                    if is_new:
                        step.welcome(timer)
            step.tell(commands.TeacherActed(action, percent))
        case commands.SetAbsent(seat, absent):
            if not 0 <= seat < state.setup.seats:
                raise Refusal("seat", say("This table has no such seat."))
            others = set(state.absent) - {seat}
            state.absent = sorted(others | {seat} if absent else others)
            game.rules.absence_changed(step, seat)
        case commands.EndAfterRound():
            state.last_round = True
            step.tell(commands.TeacherActed(action))
        case commands.SendEvent(event):
            if event not in game.events_by_key:
                raise Refusal("event", say("This game has no such event."))
            if event in state.coming:
                raise Refusal("event", say("That event is already on its way."))
            state.coming.append(event)
            step.tell(commands.EventSent(event, audience=()))
        case commands.FinishNow():
            step.tell(commands.TeacherActed(action))
            game.rules.wrap_up(step)
