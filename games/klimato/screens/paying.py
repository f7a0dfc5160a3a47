"""One sheet for each market card: how to pay for it, or why that cannot be done now."""

from msgspec import Struct

from games.engine.presenter import Fragments, Prompts, Props
from games.engine.text import Text, say
from games.kit.policies import CARBON_PRICE
from games.kit.screens import Badge
from games.kit.words import sentences
from games.klimato.rules.buildings import FOSSIL, SABOTAGE, URANIUM, WASTE, WOOD
from games.klimato.rules.cards import FUEL_POINTS
from games.klimato.rules.energy import Grid
from games.klimato.rules.moves import Buy
from games.klimato.rules.view import KlimatoView
from games.klimato.screens.cards import ANIMALS, CARDS, POLLUTION, Card, on_sale
from games.klimato.screens.street import neighbours

LEFT_BEHIND = POLLUTION | {WASTE: "points"}


class Effect(Struct, frozen=True):
    """What a source leaves behind in its city."""

    picture: str
    words: Text
    points: int


class Source(Props, frozen=True):
    template = "games/klimato/source.html"
    card: Card
    host: Badge
    fuel: str
    works: bool
    is_ticked: bool
    effect: Effect | None


class Payment(Props, frozen=True):
    """The sheet as it opens. Free energy is ticked, but never a card from the hand."""

    template = "games/klimato/payment.html"
    prompt: str
    card: Card
    made: int
    is_short: bool
    is_plan: bool
    held: tuple[tuple[str, int], ...]  # Cards by fuel.
    working: tuple[Source, ...]
    logs: int
    idle: tuple[Source, ...]
    targets: tuple[tuple[Badge, tuple[Card, ...]], ...]  # Of a sabotage.
    seat: int
    row: tuple[str, ...]
    left: Badge
    right: Badge


class Preview(Props, frozen=True):
    template = "games/klimato/preview.html"
    card: Card
    made: int
    missing: int
    is_my_turn: bool


def sheets(view: KlimatoView, prompts: Prompts) -> Fragments:
    grid, affordable = view.grid(), prompts.values(Buy, "card")
    for key in view.market:
        card = on_sale(view, key)
        if key in affordable:
            yield f"kl-buy-{key}", _payment(view, prompts.id(Buy), card, grid)
        else:
            made = min(grid.most(), card.cost)
            yield (
                f"kl-buy-{key}",
                Preview(card, made, card.cost - made, view.my_turn or view.may_plan),
            )


def free_energy(grid: Grid, cost: int) -> list[str]:
    """As much as the cost needs of what spends no card."""
    return grid.payment(grid.ways[0], min(cost, grid.free_energy))


def _payment(view: KlimatoView, prompt: str, card: Card, grid: Grid) -> Payment:
    use = free_energy(grid, card.cost)
    sources = [
        _source(CARDS[one.id], host, view, grid.can_run(one), one.id in use)
        for one, host in grid.sources
        if one.output
    ]
    made = sum(source.card.output for source in sources if source.is_ticked)
    cities = enumerate(view.cities) if card.power == SABOTAGE else ()
    left, right = neighbours(view)
    return Payment(
        prompt=prompt,
        card=card,
        made=made,
        is_short=made < card.cost,
        is_plan=not view.my_turn,
        held=tuple(grid.held.items()),
        working=tuple(source for source in sources if source.works),
        logs=grid.held[WOOD],
        idle=tuple(source for source in sources if not source.works),
        targets=tuple(
            (ANIMALS[seat], tuple(CARDS[key] for key in city.row))
            for seat, city in cities
            if city.row
        ),
        seat=view.viewer,
        row=tuple(view.cities[view.viewer].row),
        left=left,
        right=right,
    )


def _source(card: Card, host: int, view: KlimatoView, works: bool, is_ticked: bool) -> Source:
    fuel, effect = card.power if card.power in FUEL_POINTS else "", None
    if fuel in LEFT_BEHIND:
        is_home = host == view.viewer
        words = _left_at_home(fuel) if is_home else _left_next_door(fuel, ANIMALS[host].name)
        if fuel == FOSSIL and CARBON_PRICE in view.policies:
            words = sentences(words, say("You give 1 star to every other city."))
        effect = Effect(LEFT_BEHIND[fuel], words, FUEL_POINTS[fuel])
    return Source(card, ANIMALS[host], fuel, works, is_ticked, effect)


def _left_at_home(fuel: str) -> Text:
    return {
        FOSSIL: say("1 CO₂ stays in your city."),
        URANIUM: say("1 nuclear waste stays in your city."),
        WASTE: say("Your city gains 1 point."),
    }[fuel]


def _left_next_door(fuel: str, city: Text) -> Text:
    return {
        FOSSIL: say("1 CO₂ goes to %(city)s.", city=city),
        URANIUM: say("1 nuclear waste goes to %(city)s.", city=city),
        WASTE: say("%(city)s gains 1 point.", city=city),
    }[fuel]
