"""The CPU time of `klondike solve`, beside that of another checkout or another solver on the same deals.

    python -m bench.solver                                  # the sample deals, against their recorded times
    python -m bench.solver --fresh 5000 --against FOLDER    # new deals, against another checkout
    python -m bench.solver --fresh 1000 --peer 'COMMAND'    # new deals, against another solver

This checkout is timed twice: with checked lines, and with `--no-moves`.
The peer reads one deck a line on standard input, and prints one JSON line with `verdict` and `cpu_ms` for each.
"""

import argparse
import json
import math
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.seeds import random_seed, shuffled

ROOT = Path(__file__).parents[1]
HEADINGS = ("won/lost/unknown", "total s", "median ms", "p99 ms", "in 10 ms", "in 1 s", "command s", "peak MB")
LINES, VERDICTS = OURS = ("checked lines", "verdicts alone")
# The solvers take turns, so that other load on the machine falls on them alike.
DEALS_A_TURN = 1000


@dataclass
class Run:
    verdicts: list[str] = field(default_factory=list)
    times_ms: list[float] = field(default_factory=list)
    command_seconds: float = 0
    """The whole processes' CPU time, which includes starting them, reading the decks and printing."""
    peak_mb: float = 0

    def extend(self, command: list[str], folder: Path, decks: list[str]) -> None:
        with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
            given.write("\n".join(decks) + "\n")
            given.seek(0)
            process = subprocess.Popen(command, cwd=folder, stdin=given, stdout=printed)
            _, status, usage = os.wait4(process.pid, 0)
            printed.seek(0)
            rows = [json.loads(line) for line in printed]
        if status or len(rows) != len(decks):
            sys.exit(f"{shlex.join(command)} failed after {len(rows)} of {len(decks)} deals.")
        self.verdicts += [row["verdict"] for row in rows]
        self.times_ms += [row["cpu_ms"] for row in rows]
        self.command_seconds += usage.ru_utime + usage.ru_stime
        self.peak_mb = max(self.peak_mb, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10)))

    def cells(self) -> tuple[str, ...]:
        times = sorted(self.times_ms)
        return (
            "/".join(str(self.verdicts.count(verdict)) for verdict in ("winnable", "unwinnable", "unknown")),
            f"{sum(times) / 1000:.1f}",
            f"{statistics.median(times):.3f}",
            f"{times[math.ceil(len(times) * 0.99) - 1]:.0f}",
            f"{self.share_decided(10):.1%}",
            f"{self.share_decided(1000):.2%}",
            f"{self.command_seconds:.1f}" if self.command_seconds else "-",
            f"{self.peak_mb:.0f}" if self.peak_mb else "-",
        )

    def share_decided(self, within_ms: float) -> float:
        results = zip(self.verdicts, self.times_ms, strict=True)
        return statistics.mean(verdict != "unknown" and ms <= within_ms for verdict, ms in results)


def measure(options: argparse.Namespace, decks: list[str]) -> dict[str, Run]:
    solve = ["-m", "app", "solve", "--json", "--rules", options.rules, "--seconds", options.seconds, "-"]
    solvers = {LINES: ([sys.executable, *solve], ROOT), VERDICTS: ([sys.executable, *solve, "--no-moves"], ROOT)}
    if options.against:
        folder = options.against.resolve()
        solvers["other checkout"] = ([str(folder / ".venv/bin/python"), *solve], folder)
    if options.peer:
        solvers["peer"] = (shlex.split(options.peer), Path.cwd())
    runs = {name: Run() for name in solvers}
    for first in range(0, len(decks), DEALS_A_TURN):
        for name, (command, folder) in solvers.items():
            runs[name].extend(command, folder, decks[first : first + DEALS_A_TURN])
    return runs


def report(runs: dict[str, Run]) -> None:
    for name, cells in {"": HEADINGS, **{name: run.cells() for name, run in runs.items()}}.items():
        print(f"{name:<18}", *(cell.rjust(len(heading) + 1) for cell, heading in zip(cells, HEADINGS, strict=True)))
    for name, kind in product([name for name in runs if name not in OURS], OURS):
        ours, other = runs[kind], runs[name]
        total = sum(ours.times_ms) / sum(other.times_ms)
        median = statistics.median(ours.times_ms) / statistics.median(other.times_ms)
        pairs = list(zip(ours.verdicts, other.verdicts, strict=True))
        missed = sum(our == "unknown" != their for our, their in pairs)
        print(f"Our {kind} ÷ {name}: {total:.3f} of its total, {median:.2f} of its median; it alone decided {missed}.")
        if clashes := sum(set(pair) == {"winnable", "unwinnable"} for pair in pairs):
            sys.exit(f"The solvers contradict each other on {clashes} deals.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rules", default="draw3", help="as for `klondike solve`; draw3 and draw1 have samples")
    parser.add_argument("--seconds", default="10", help="a checkout's budget for each deal")
    parser.add_argument("--fresh", type=int, metavar="N", help="use N new random deals instead of the samples")
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="another checkout, with its .venv built")
    parser.add_argument("--peer", metavar="COMMAND", help="another solver")
    options = parser.parse_args()
    if options.fresh:
        cards = parse_rules(options.rules).layout.pack.cards
        report(measure(options, [" ".join(shuffled(cards, random_seed())) for _ in range(options.fresh)]))
        return
    if options.rules not in ("draw3", "draw1"):
        parser.error("these rules have no samples, so give --fresh")
    lines = (ROOT / f"tests/data/deals/{options.rules}.jsonl").read_text("utf-8").splitlines()
    samples = [json.loads(line) for line in lines]
    runs = measure(options, [sample["deck"] for sample in samples])
    recorded = Run([sample["verdict"] for sample in samples], [sample["peer_cpu_ms"] for sample in samples])
    report(runs | {"peer, as recorded": recorded})


if __name__ == "__main__":
    main()
