"""What a move costs in each game: whole bot games, over real sockets, on a laptop's server."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import AsyncExitStack, ExitStack
from itertools import chain

from benchmarks.load import sides
from benchmarks.load.compare import tell
from games.registry import KEYS
from tests.support import sockets

ROUNDS, TABLES = 3, 3


async def measure(baseline: bool) -> dict[str, dict[str, dict[str, float]]]:
    result = {}
    for game in KEYS:
        tell(game)
        totals: dict[str, Counter[str]] = defaultdict(Counter)
        with ExitStack() as stack:
            named = {"now": sides.Ours(stack, game=game)}
            if baseline:
                named["0.1.0"] = sides.Ours(stack, game=game, is_baseline=True)
            await _play(named, tables=1)  # To compile their templates.
            for _ in range(ROUNDS):
                for name, spent in (await _play(named, TABLES)).items():
                    totals[name].update(spent)
        result[game] = {name: _summary(total) for name, total in totals.items()}
    return result


async def _play(named: Mapping[str, sides.Ours], tables: int) -> dict[str, Counter[str]]:
    """All sides' tables take turns, one move at a time. So no two updates merge, and a machine's
    drifting speed falls on the sides alike."""
    playing: dict[str, list[sockets.Table]] = {}
    async with AsyncExitStack() as stack:
        for name, side in named.items():
            lesson = side.new_class(tables, leave=None, by_sheets=True)
            stack.callback(side.backstage.lesson_delete, lesson.id)
            playing[name] = [sockets.Table(plan, [side.webs[0].url]) for plan in lesson.tables]
        everyone = list(chain(*playing.values()))
        async with asyncio.timeout(120 * len(named)):
            for table in everyone:
                stack.push_async_callback(table.close)
                await table.ready()
            before = {name: _counts(side, playing[name]) for name, side in named.items()}
            while waiting := [table for table in everyone if table.moves_left]:
                for table in waiting:
                    await _move(table)
        return {name: _counts(side, playing[name]) - before[name] for name, side in named.items()}


async def _move(table: sockets.Table) -> None:
    try:
        await table.move()
    except sockets.Refused:  # One seat's run of moves can pass a device's rate limit.
        await asyncio.sleep(2)
        await table.move()


def _counts(side: sides.Ours, tables: list[sockets.Table]) -> Counter[str]:
    seats = [seat for table in tables for seat in table.seats]
    return Counter(
        moves=sum(len(table.acknowledged) for table in tables),
        updates=sum(seat.updates for seat in seats),
        bytes=sum(seat.bytes for seat in seats),
        inflated=sum(seat.inflated_bytes for seat in seats),
        cpu_ms=round(1000 * side.cpu_seconds()),
    )


def _summary(total: Counter[str]) -> dict[str, float]:
    return {
        "moves": total["moves"],
        "cpu_ms_per_move": round(total["cpu_ms"] / total["moves"], 1),
        "kb_per_move": round(total["bytes"] / total["moves"] / 1000, 1),
        "kb_per_update": round(total["bytes"] / total["updates"] / 1000, 2),
        "uncompressed_kb_per_move": round(total["inflated"] / total["moves"] / 1000, 1),
        "uncompressed_kb_per_update": round(total["inflated"] / total["updates"] / 1000, 2),
    }
