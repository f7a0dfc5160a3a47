"""The structures that all games extend. Each round-trips through JSON."""

from typing import ClassVar, Final

from msgspec import Struct

from games.engine.text import Text

# Actors and viewers are seat numbers from 0, or one of these.
PUBLIC: Final = -1  # What the whole table and the projector may see.
TEACHER: Final = -2
PEEK: Final = -3  # The teacher, looking at secrets on purpose.
TIMER: Final = -4

ANY_STAGE: Final = 0  # The stage of a prompt that stays open while decisions come and go.

OptionValue = bool | int | str


class Setup(Struct, frozen=True):
    """What the teacher chose, with every option and limit filled in."""

    seats: int
    preset: str
    options: dict[str, OptionValue]
    limits: dict[str, int]  # Seconds; 0 turns a limit off.
    pace: int = 100  # Limits as a percentage; 0 turns off all that can be turned off.
    rules_version: int = 1  # A table keeps the rules that it was dealt under.
    policies: tuple[str, ...] = ()  # Rules of our own that the teacher switched on.

    def milliseconds(self, limit: str) -> int:
        """A limit at this pace; 0 if it is off."""
        return self.limits[limit] * self.pace * 10


class Outcome(Struct, frozen=True):
    ending: str
    winners: list[int]
    scores: list[int]
    collapsed: bool = False  # The climate failed.
    stopped: bool = False  # The teacher ended it early.

    @property
    def ranking(self) -> list[int]:
        """The seats by score. Among equal scores, a winner comes first."""
        seats = range(len(self.scores))
        return sorted(seats, key=lambda seat: (-self.scores[seat], seat not in self.winners))


class State(Struct, kw_only=True):
    """What the engine keeps for every game. A state holds no history."""

    setup: Setup
    round: int = 1
    stage: int = 0  # Counts public decisions, so that a late move cannot answer the next one.
    stage_since: int = 0  # Game time at which the current decision opened.
    luck: dict[str, int] = {}
    deadlines: dict[str, int | None] = {}  # Running timers, in game milliseconds; None if off.
    absent: list[int] = []
    last_round: bool = False  # The teacher asked to stop when this round ends.
    outcome: Outcome | None = None
    met: list[str] = []  # Each seat's kinds of decision so far, such as "bid 2": see kit/clocks.py.
    welcomed: list[str] = []  # The timers that were lengthened by `Limit.first`.
    held: int = 0  # Milliseconds for which the current decision's clock has waited.
    coming: list[str] = []  # The teacher's events that wait for a safe moment.
    books: dict[int, int] = {}  # Emissions by seat, if a policy needs them: see kit/policies.py.
    fined_in: dict[int, int] = {}  # The round in which each seat last fined another.

    @property
    def main_timer(self) -> str | None:
        """That of the current decision. The others, such as "offer:3", run beside it."""
        return next((timer for timer in self.deadlines if ":" not in timer), None)


class View(Struct, kw_only=True):
    """All that one viewer may see. It may share lists with the state, so never change it."""

    viewer: int
    stage: int
    outcome: Outcome | None


class Move(Struct, tag=True, tag_field="move", frozen=True, forbid_unknown_fields=True):
    """The class name is stored in logs, so it outlives any refactoring."""

    reversible: ClassVar[bool] = False  # A pupil may take it back as a slip.


class Fact(Struct, tag=True, tag_field="fact", frozen=True, kw_only=True, omit_defaults=True):
    """Something that happened. The class name is stored in logs."""

    audience: tuple[int, ...] | None = None  # The seats that may know; None is everyone.

    def known_to(self, viewer: int) -> bool:
        return self.audience is None or viewer == PEEK or viewer in self.audience


class Span(Struct, frozen=True):
    """A whole number from `low` to `high`."""

    low: int
    high: int


class OneOf(Struct, frozen=True):
    values: tuple[int | str | bool, ...]


class SomeOf(Struct, frozen=True):
    """A list of `low` to `high` different values."""

    values: tuple[int | str, ...]
    low: int
    high: int


class Prompt(Struct, frozen=True):
    """One kind of move that a viewer may make now."""

    move: type[Move]
    stage: int
    fields: dict[str, Span | OneOf | SomeOf] = {}

    @property
    def kind(self) -> str:
        return self.move.__name__

    @property
    def id(self) -> str:
        return f"{self.move.__name__}:{self.stage}"


class Role(Struct, frozen=True):
    """What a seat is called in the game. Shared screens speak of roles, not of pupils."""

    name: Text
    icon: str


class Status(Struct, frozen=True):
    """A table at a glance, for the console and the projector. All of it is public."""

    rounds: int  # How many rounds this game is expected to last.
    harm: float  # From 0, a healthy planet, to 1, collapse.
    planet: Text
    awaited: list[int]
