import argparse
import asyncio
import json
import os
import platform
import signal
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.load import alternate, compare, costs, games, report, taps
from scripts.tooling.services import lacking

LONGEST = 580  # Seconds, which leaves time to stop everything within ten minutes.


def machine() -> str:
    name = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):
        name = Path("/proc/cpuinfo").read_text().split("model name\t: ")[1].partition("\n")[0]
    memory = round(psutil.virtual_memory().total / 2**30)
    return f"{os.cpu_count()} cores of {name}, {memory} GB, Python {platform.python_version()}"


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark", description="Measure beside oTree.")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--baseline", action="store_true", help="measure release 0.1.0 too")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--quick", action="store_true", help="one round, without 1,500 sockets")
    instead.add_argument(
        "--costs", action="store_true", help="instead, what a move and a lesson cost in each game"
    )
    instead.add_argument("--games", action="store_true", help="instead, only the moves of --costs")
    instead.add_argument("--taps", action="store_true", help="instead, from a tap to the screen")
    instead.add_argument(
        "--soak", type=int, metavar="MINUTES", help="instead, one class's memory over a long play"
    )
    asked = parser.parse_args()
    if reason := lacking():
        sys.exit(f"The benchmark cannot run here: {reason}.")
    limit = LONGEST * (1 + asked.costs) * (1 + asked.baseline) + 60 * (asked.soak or 0)
    limit += alternate.LONGEST * asked.baseline
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("This machine is too slow or too busy."))
    signal.alarm(limit)
    started = time.monotonic()
    result: dict[str, Any] = {"machine": machine(), "load_before": round(os.getloadavg()[0], 1)}
    with ExitStack() as stack:
        if asked.soak:
            result |= asyncio.run(costs.soak(stack, asked.soak))
        elif asked.costs or asked.games:
            result["games"] = asyncio.run(games.measure(asked.baseline))
            result |= asyncio.run(costs.measure()) if asked.costs else {}
        elif asked.taps:
            result["taps"] = asyncio.run(taps.measure(asked.baseline))
        else:
            result |= asyncio.run(
                compare.measure(stack, started + limit, asked.quick, asked.baseline)
            )
        signal.alarm(0)
    result["seconds"] = round(time.monotonic() - started)
    if asked.json or "sides" not in result:
        print(json.dumps(result, indent=None if asked.json else 2))
    else:
        print(report.text(result))
