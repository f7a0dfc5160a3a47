"""One side's throughput over another's, when the two are too close for turns of a minute."""

import asyncio
import math

from benchmarks.load import drive
from benchmarks.load.sides import MOVES_TO_COME, Side

TABLES = 60
MOVES_A_SPELL = 6  # At each table, which takes a second or two.
LEAST_SECONDS = 20  # For each side.
LONGEST = 600  # Seconds for all the pairs.


async def throughput_over(ours: Side, theirs: Side) -> float:
    """The sides swap after every spell, which is faster than a machine's speed drifts."""
    moves, seconds = [0, 0], [0.0, 0.0]
    while min(seconds) < LEAST_SECONDS:
        await asyncio.gather(*(asyncio.to_thread(one.prepare, TABLES) for one in (ours, theirs)))
        async with ours.tables(TABLES) as our_tables, theirs.tables(TABLES) as their_tables:
            for _ in range(MOVES_TO_COME // MOVES_A_SPELL):
                for at, tables in enumerate((our_tables, their_tables)):
                    playing = [table for table in tables if table.moves_left > MOVES_A_SPELL]
                    made, taken = await drive.saturated(playing, math.inf, most=MOVES_A_SPELL)
                    moves[at] += made
                    seconds[at] += taken
    return round(moves[0] / seconds[0] / (moves[1] / seconds[1]), 2)
