"""The sides take turns, so that a machine's moods fall on all of them alike."""

import asyncio
import random
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from benchmarks.load import alternate, drive, sides
from scripts.tooling.environment import ROOT, prepare
from scripts.tooling.services import Postgres

PEER = "otree_same_work"
OURS = ("laptop", "server")
ONLY_AT_300 = ("klimato", "klimato_baseline")
REPEATED = ("server", PEER, "laptop")
ROUNDS = 5  # At most, at 300 sockets, where the headline ratios come from.
PERIODS = {30: 3, 300: 3, 1500: 5}  # Moves by each table, in a round.
SATURATED_SECONDS = 10
LONGEST_TURN = 130.0
TO_TIDY_UP = 15.0


@dataclass
class Figures:
    paced: dict[int, drive.Paced] = field(default_factory=lambda: defaultdict(drive.Paced))
    memory: dict[int, int] = field(default_factory=dict)
    rates: list[float] = field(default_factory=list)
    connect_seconds: dict[int, float | None] = field(default_factory=dict)
    cpu: list[float] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        least, most = min(self.memory), max(self.memory)
        growth = self.memory[most] - self.memory[least]
        return {
            "sockets": {
                str(sockets): {
                    "p50_ms": paced.percentile_ms(0.5),
                    "p95_ms": paced.percentile_ms(0.95),
                    "offered": paced.offered,
                    "served": len(paced.seconds),
                    "memory_mb": round(self.memory[sockets] / 1e6),
                    "connect_seconds": self.connect_seconds[sockets],
                }
                for sockets, paced in sorted(self.paced.items())
            },
            "moves_per_second": [round(rate) for rate in self.rates],
            "cpu_ms_per_move": round(1000 * median(self.cpu), 1),
            "bytes_per_move": self.paced[300].bytes // len(self.paced[300].seconds),
            "kb_per_socket": round(growth / (most - least) / 1000) if most > least else None,
        }


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


async def turn(side: sides.Side, sockets: int, figures: Figures, chance: random.Random) -> None:
    async with side.tables(sockets // drive.SEATS) as tables:
        # A warm-up, which also compiles templates and opens database connections.
        await drive.saturated(tables[:6], 1 if sockets == 30 else 0.2, most=15)
        paced = await drive.paced(tables, PERIODS[sockets], chance)
        figures.paced[sockets] += paced
        figures.connect_seconds[sockets] = side.connect_seconds
        figures.memory.setdefault(sockets, side.memory())
        spells = [await _saturate(side, tables, SATURATED_SECONDS)] if sockets == 300 else []
    # A fast side finishes its games early, and goes on at new tables.
    while spells and (left := SATURATED_SECONDS - sum(spell[1] for spell in spells)) > 0:
        async with side.tables(sockets // drive.SEATS) as tables:
            spells.append(await _saturate(side, tables, left))
    if spells:
        moves, seconds, cpu = map(sum, zip(*spells, strict=True))
        figures.rates.append(moves / seconds)
        figures.cpu.append(cpu / moves)
    await asyncio.sleep(0.3)


async def _saturate(
    side: sides.Side, tables: Sequence[drive.Table], seconds: float
) -> tuple[float, float, float]:
    """Moves, seconds and the side's CPU seconds."""
    cpu = side.cpu_seconds()
    moves, taken = await drive.saturated(tables, seconds)
    return moves, taken, side.cpu_seconds() - cpu


async def measure(stack: ExitStack, deadline: float, quick: bool, baseline: bool) -> dict[str, Any]:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    # oTree pins old packages that have no wheels.
    otree = prepare(ROOT / "requirements/otree.txt", venv=ROOT / ".venv-otree", may_build=True)
    postgres = stack.enter_context(Postgres()).start()
    forms = [sides.OTree(stack, postgres, otree, form) for form in ("same-work", "minimal")]
    all_sides = {
        "server": sides.Ours(stack, postgres),
        PEER: forms[0],
        "laptop": sides.Ours(stack),
        "otree_minimal": forms[1],
        "echo": sides.Echo(stack),
        "klimato": sides.Ours(stack, game="klimato"),
    }
    if baseline:
        all_sides |= {
            "klimato_baseline": sides.Ours(stack, game="klimato", is_baseline=True),
            "laptop_baseline": sides.Ours(stack, is_baseline=True),
            "server_baseline": sides.Ours(stack, postgres, is_baseline=True),
        }
    figures = await take_turns(all_sides, deadline - alternate.LONGEST * baseline, quick)
    over_baseline = {}
    for name in (*OURS, "klimato") if baseline else ():
        tell(f"{name} and 0.1.0, in alternation")
        pair = all_sides[name], all_sides[f"{name}_baseline"]
        over_baseline[name] = await alternate.throughput_over(*pair)
    return result_of(figures, over_baseline)


async def take_turns(
    all_sides: Mapping[str, sides.Side], deadline: float, quick: bool
) -> dict[str, Figures]:
    """After the first round, a turn that takes too long is given up and the rest is kept."""
    figures, chance = {name: Figures() for name in all_sides}, random.Random(1)

    async def each(names: Collection[str], sockets: int, *, optional: bool = True) -> float:
        started, count = time.monotonic(), sockets // drive.SEATS
        await asyncio.gather(*(asyncio.to_thread(all_sides[one].prepare, count) for one in names))
        for name in names:
            left = deadline - time.monotonic()
            if optional and left < 2 * TO_TIDY_UP:
                break
            tell(f"{name}, {sockets} sockets ({left:.0f} s left)")
            longest = min(LONGEST_TURN, left - TO_TIDY_UP) if optional else None
            its_turn = turn(all_sides[name], sockets, figures[name], chance)
            try:
                await asyncio.wait_for(its_turn, longest)
            except TimeoutError:
                tell(f"{name} did not finish at {sockets} sockets")
        return time.monotonic() - started

    at_every_size = [name for name in all_sides if name not in ONLY_AT_300]
    await each(at_every_size, 30, optional=False)
    a_round = await each(all_sides, 300, optional=False)
    if not quick:
        await each([name for name in at_every_size if name != "otree_minimal"], 1500)
        for _ in range(ROUNDS - 1):
            if time.monotonic() + a_round + TO_TIDY_UP < deadline:
                a_round = await each(REPEATED, 300)
    return figures


def result_of(figures: dict[str, Figures], over_baseline: dict[str, float]) -> dict[str, Any]:
    def throughput(name: str, peer: str) -> float:
        pairs = zip(figures[name].rates, figures[peer].rates, strict=False)
        return round(median(ours / theirs for ours, theirs in pairs), 2)

    def p95(name: str, sockets: int) -> float | None:
        if any(sockets not in figures[one].paced for one in (name, PEER)):
            return None
        ours, theirs = (figures[one].paced[sockets].percentile_ms(0.95) for one in (name, PEER))
        return round(ours / theirs, 3)

    return {
        "rounds": len(figures[PEER].rates),
        "throughput_ratio": {name: throughput(name, PEER) for name in OURS},
        "throughput_over_baseline": over_baseline,
        "throughput_ratio_to_minimal": {name: throughput(name, "otree_minimal") for name in OURS},
        "p95_ratio": {name: p95(name, 300) for name in OURS},
        "p95_ratio_at_1500": {name: p95(name, 1500) for name in OURS},
        "sides": {name: one.summary() for name, one in figures.items()},
    }
