"""The benchmark's arithmetic. Its measurements are too slow, and too noisy, for a test."""

import asyncio
import random
from contextlib import nullcontext
from types import SimpleNamespace

from benchmarks.load import alternate, compare, drive, report


def figures(seconds, rates, served=100):
    paced = {size: drive.Paced(100, [seconds] * served, 5000) for size in compare.PERIODS}
    memory, connecting = {30: 100e6, 300: 110e6, 1500: 173.5e6}, dict.fromkeys(paced, 1.0)
    return compare.Figures(paced, memory, rates, connecting, [0.004])


def test_ratios_are_taken_round_by_round_and_a_missed_target_says_so():
    sides = {name: figures(0.1, [50, 100, 50]) for name in report.NAMES}
    sides["laptop"] = figures(0.02, [150, 250, 100])
    sides["server"] = figures(0.05, [150, 300, 150], served=99)
    result = compare.result_of(sides, {"laptop": 0.9, "server": 0.89})
    assert result["throughput_ratio"] == {"laptop": 2.5, "server": 3}
    assert result["p95_ratio"] == {"laptop": 0.2, "server": 0.5}
    assert result["sides"]["laptop"]["kb_per_socket"] == 50
    rows = report.text(result | {"machine": "", "seconds": 1}).splitlines()
    assert [row.split(":")[0] for row in rows if "missed" in row] == ["| Server"] * 5


def test_one_move_that_was_not_served_is_not_rounded_away():
    sides = {name: figures(0.1, [50]) for name in report.NAMES}
    sides["server"].paced[1500] = drive.Paced(1500, [0.1] * 1499)
    result = compare.result_of(sides, {})
    assert "| 99% |" in report.text(result | {"machine": "", "seconds": 1})


async def test_a_table_that_cannot_keep_up_is_not_counted_as_served(monkeypatch):
    class Slow:
        moves_left, bytes = 99, 0

        async def move(self):
            await asyncio.sleep(0.2)

    monkeypatch.setattr(drive, "PERIOD", 0.05)
    paced = await drive.paced([Slow()], 6, random.Random(1))
    assert paced.offered == 6
    assert len(paced.seconds) <= 2


async def test_a_turn_that_sticks_is_given_up_and_the_other_figures_are_kept(monkeypatch):
    async def turn(side, sockets, found, chance):
        if (side.name, sockets) == ("server", 1500):
            await asyncio.Event().wait()
        found.paced[sockets] += drive.Paced(1, [0.1], 10)
        found.memory[sockets], found.connect_seconds[sockets] = 1e8, 1.0
        found.rates.append(50)
        found.cpu.append(0.01)

    monkeypatch.setattr(compare, "turn", turn)
    monkeypatch.setattr(compare, "LONGEST_TURN", 0.5)
    named = {name: SimpleNamespace(name=name, prepare=lambda count: None) for name in report.NAMES}
    sides = await compare.take_turns(named, float("inf"), False)
    result = compare.result_of(sides, {})
    assert result["p95_ratio_at_1500"] == {"laptop": 1, "server": None}
    assert report.text(result | {"machine": "", "seconds": 1}).count("not measured") == 2


async def test_a_machine_that_slows_down_does_not_change_the_ratio_of_two_sides(monkeypatch):
    spells = []

    async def saturated(tables, seconds, most):
        spells.append(tables)
        slowed = 1 if len(spells) <= 10 else 3
        return most * len(tables), tables[0].cost * slowed

    def side(cost):
        tables = [SimpleNamespace(cost=cost, moves_left=45)]
        return SimpleNamespace(prepare=lambda count: None, tables=lambda count: nullcontext(tables))

    monkeypatch.setattr(drive, "saturated", saturated)
    assert await alternate.throughput_over(side(1.0), side(0.8)) == 0.8
    assert len(spells) > 10
