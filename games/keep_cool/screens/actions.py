"""A seat's purse, the step that it is at, and its other buttons."""

from games.engine.presenter import Fragments, Prompts, Props
from games.engine.text import Text, say
from games.keep_cool.rules import income, moves
from games.keep_cool.rules.board import CARBON_CHARGE, INNOVATION_COST, PIECES, Colour, Piece, chips
from games.keep_cool.rules.view import KeepCoolView
from games.keep_cool.screens.pieces import BADGES
from games.kit.policies import CARBON_PRICE
from games.kit.screens import Badge


class Tile(Props, frozen=True):
    template = "games/keep_cool/tile.html"
    piece: Piece
    price: int
    note: Text | None  # What else to know before buying.
    is_off: bool


class Actions(Props, frozen=True):
    template = "games/keep_cool/actions.html"
    chips: int
    is_due: bool
    partner: int | None  # The seat whose turn it is, if deals must include it.
    openers: tuple[tuple[str, str, Text], ...]  # A sheet, its icon and its label.
    end_turn: str
    end_label: Text


class Drawing(Props, frozen=True):
    template = "games/keep_cool/drawing.html"
    move: str


class Scrapping(Props, frozen=True):
    template = "games/keep_cool/scrapping.html"
    move: str
    colours: tuple[Colour, ...]


class Helping(Props, frozen=True):
    template = "games/keep_cool/helping.html"
    may_lend: bool


class Gifts(Props, frozen=True):
    template = "games/keep_cool/gifts.html"
    move: str
    debts: tuple[tuple[Badge, int, int], ...]  # What each lacks, and the most that can be given.


class Earning(Props, frozen=True):
    template = "games/keep_cool/earning.html"
    move: str
    income: int
    from_carbometer: int
    carbon_price: int


class Danger(Props, frozen=True):
    template = "games/keep_cool/danger.html"
    excess: int
    demolish: str
    go_on: str


class Demolishing(Props, frozen=True):
    template = "games/keep_cool/demolishing.html"
    move: str
    pieces: tuple[tuple[Piece, int], ...]


class Research(Props, frozen=True):
    template = "games/keep_cool/research.html"
    move: str
    cost: int = INNOVATION_COST


class Levying(Props, frozen=True):
    template = "games/keep_cool/levying.html"
    move: str
    waive: str
    purses: tuple[tuple[Badge, int], ...]


class Investing(Props, frozen=True):
    template = "games/keep_cool/investing.html"
    move: str
    tiles: tuple[Tile, ...]


class Waiting(Props, frozen=True):
    template = "games/keep_cool/waiting.html"
    tiles: tuple[Tile, ...]


def fragments(view: KeepCoolView, prompts: Prompts) -> Fragments:
    is_playing = view.together or view.viewer == view.active
    actions = Actions(
        view.mine.chips,
        is_due=view.viewer in view.awaited,
        partner=None if is_playing else view.active,
        openers=_openers(view, prompts),
        end_turn=prompts.id(moves.EndTurn),
        end_label=say("Done") if view.together else say("End turn"),
    )
    yield "kc-actions", actions
    yield "kc-step", _step(view, prompts)


def sheets(view: KeepCoolView, prompts: Prompts) -> Fragments:
    if move := prompts.id(moves.Demolish):
        pieces = prompts.values(moves.Demolish, "piece")
        yield (
            "kc-pull-down",
            Demolishing(move, tuple((one, view.mine.pieces[one]) for one in pieces)),
        )
    if move := prompts.id(moves.GiveAid):
        debts = ((BADGES[one.seat], one.owed, min(one.owed, view.mine.chips)) for one in view.debts)
        yield "kc-gifts", Gifts(move, tuple(debts))
    yield "kc-research", Research(prompts.id(moves.Innovate))


def _openers(view: KeepCoolView, prompts: Prompts) -> tuple[tuple[str, str, Text], ...]:
    innovation = "kc-innovate" if view.may_deal else "kc-research"
    invests = view.phase == "invest" and (view.together or view.viewer == view.active)
    buttons = (
        (view.may_deal, "kc-deals", "handshake", say("Deal")),
        (invests, innovation, "lightbulb", say("Innovate")),
        (moves.Demolish in prompts, "kc-pull-down", "pickaxe", say("Demolish")),
        (moves.PullLever in prompts, "kc-forest", "trees", say("Lever")),
        (moves.Repay in prompts, "kc-promises", "hand-coins", say("Repay")),
    )
    return tuple(button[1:] for button in buttons if button[0])


def _step(view: KeepCoolView, prompts: Prompts) -> Props:
    if move := prompts.id(moves.Scrap):
        return Scrapping(move, tuple(prompts.values(moves.Scrap, "colour")))
    if moves.GiveAid in prompts:
        return Helping(view.may_deal)
    if move := prompts.id(moves.Draw):
        return Drawing(move)
    if move := prompts.id(moves.TakeIncome):
        if excess := income.excess(view):
            has_black = "black" in prompts.values(moves.Demolish, "piece")
            return Danger(excess, prompts.id(moves.Demolish) if has_black else "", move)
        due = income.income_of(view, view.viewer)
        return Earning(move, due.kept, due.drawn, due.carbon_price)
    if move := prompts.id(moves.Levy):
        others = prompts.values(moves.Levy, "seat")
        purses = tuple((BADGES[seat], view.regions[seat].chips) for seat in others)
        return Levying(move, prompts.id(moves.WaiveLevy), purses)
    may_invest = moves.EndTurn in prompts or moves.Build in prompts
    tiles = tuple(_tile(view, piece, may_invest) for piece in PIECES)
    return Investing(prompts.id(moves.Build), tiles) if may_invest else Waiting(tiles)


def _tile(view: KeepCoolView, piece: Piece, may_invest: bool) -> Tile:
    price = view.price(piece)
    short = price - view.mine.chips
    note = say("%(number)s short", number=short) if short > 0 else None
    if piece == "black" and CARBON_PRICE in view.setup.policies:
        note = say("+ %(chips)s a round", chips=chips(CARBON_CHARGE))
    return Tile(piece, price, note, is_off=short > 0 or not may_invest)
