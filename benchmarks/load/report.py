"""The comparison as Markdown, with each target marked as met or missed."""

from collections.abc import Iterator
from statistics import median
from typing import Any

NAMES = {
    "laptop": "Laptop",
    "laptop_baseline": "Laptop, 0.1.0",
    "server": "Server",
    "server_baseline": "Server, 0.1.0",
    "klimato": "Laptop, Klimato",
    "klimato_baseline": "Laptop, Klimato, 0.1.0",
    "otree_same_work": "oTree, same work",
    "otree_minimal": "oTree, minimal",
    "echo": "Bare echo",
}
VERDICTS = {True: "met", False: "**missed**", None: "**not measured**"}


def targets(result: dict[str, Any]) -> Iterator[tuple[str, str, bool | None]]:
    for name, least in (("laptop", 2), ("server", 4)):
        ratio, p95 = result["throughput_ratio"][name], result["p95_ratio"][name]
        yield f"{NAMES[name]}: throughput at least {least} × oTree's", f"{ratio} ×", ratio >= least
        yield f"{NAMES[name]}: p95 at 300 sockets at most 1/3 of oTree's", str(p95), p95 <= 1 / 3
    for name, ratio in result["throughput_over_baseline"].items():
        yield f"{NAMES[name]}: throughput at least 0.9 × 0.1.0's", f"{ratio} ×", ratio >= 0.9
    served = "Server: every move served at 1,500 sockets"
    if crowd := result["sides"]["server"]["sockets"].get("1500"):
        yield (
            served,
            f"{crowd['served']:,} of {crowd['offered']:,}",
            crowd["served"] == crowd["offered"],
        )
    else:
        yield served, "–", None
    p95 = result["p95_ratio_at_1500"]["server"]
    met = None if p95 is None else p95 <= 0.1
    yield "Server: p95 at 1,500 sockets at most 1/10 of oTree's", str(p95 or "–"), met
    memory = result["sides"]["laptop"]["sockets"]["30"]["memory_mb"]
    yield "Laptop: under 150 MB for one class", f"{memory} MB", memory < 150
    for name in ("laptop", "server"):
        each = result["sides"][name]["kb_per_socket"]
        yield f"{NAMES[name]}: under 150 KB for each further socket", f"{each} KB", each < 150


def text(result: dict[str, Any]) -> str:
    def row(*cells: object) -> str:
        return f"| {' | '.join(map(str, cells))} |"

    lines = [
        f"{result['machine']}; {result['rounds']} rounds in {result['seconds']} s.",
        "",
        "| | 30 sockets, p50 / p95 ms | 300 | 1,500 | Served at 1,500 | Saturated, moves/s "
        "| CPU ms a move | KB a move | MB at each size |",
        "|---" * 9 + "|",
    ]
    for name, label in NAMES.items():
        if not (side := result["sides"].get(name)):
            continue
        at, rates = side["sockets"], side["moves_per_second"]
        sizes, crowd = [at.get(size) for size in ("30", "300", "1500")], at.get("1500")
        lines.append(
            row(
                label,
                *(f"{one['p50_ms']:,.0f} / {one['p95_ms']:,.0f}" if one else "–" for one in sizes),
                f"{100 * crowd['served'] // crowd['offered']}%" if crowd else "–",
                f"{median(rates):,.0f} ({min(rates):,}–{max(rates):,})",
                side["cpu_ms_per_move"],
                f"{side['bytes_per_move'] / 1000:.1f}",
                " / ".join(str(one["memory_mb"]) if one else "–" for one in sizes),
            )
        )
    for name in ("laptop", "server"):
        if crowd := result["sides"][name]["sockets"].get("1500"):
            lines += [
                "",
                f"{NAMES[name]}: 1,500 sockets opened at the same moment all have their pages "
                f"after {crowd['connect_seconds']} s.",
            ]
    lines += ["", "| Target | Measured | |", "|---|---|---|"]
    lines += [row(name, got, VERDICTS[met]) for name, got, met in targets(result)]
    return "\n".join(lines)
