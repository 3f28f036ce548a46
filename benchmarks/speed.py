"""Prints the speed of each backend, in drops of baseline.c: python benchmarks/speed.py

Run it on an idle machine. It needs a C compiler, and the `rl` extra for one row.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile

import reference_workloads
import workloads
from rich import box
from rich.console import Console
from rich.table import Table
from unit import unit_seconds

from drop7._base import backend as _backend

ROWS = {  # workload: what it is, and its target in units
    "random_drop": ("a drop of random play, through `evaluate`", "0.08; portable 0.4"),
    "evil_game": ("a whole game, simple against evil", "800"),
    "disc_values": ("`disc_values` from Python, in such games", "20"),
    "hardest_position": ("the slowest played or hunted hard position", "150,000"),
    "game_drop": ("`Game.drop` from Python, random dealer", "15"),
    "batch_drop": ("a game's drop in a `GameBatch` of 4,096", "0.25"),
    "vector_env_step": ("the same through Gymnasium", "0.5"),
}
ONE_SHOT = ["-m", "drop7", "engine", "--player", "simple", "--next", "3", "--rise", "5"]
STARTS = {
    "`import drop7`": ["-c", "import drop7"],
    "a one-shot `drop7 engine` move": [*ONE_SHOT, "--board", "0" * 42 + "8" * 7],
}


def units(seconds: float | None, unit: float) -> str:
    if seconds is None:
        return "-"
    return f"{seconds / unit:,.0f}" if seconds / unit >= 100 else f"{seconds / unit:#.3g}"


def start_seconds(arguments: list[str]) -> float:
    with tempfile.TemporaryDirectory() as cache:  # bytecode is cached, as after any install
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        command = [sys.executable, *arguments]
        return workloads.best_time(lambda: subprocess.check_output(command, env=environment), 12)


def core_table(names: list[str], with_reference: bool) -> Table:
    unit, backends = unit_seconds(), _backend.runnable()
    print(f"1 unit = {unit * 1e9:.0f} ns, one drop of baseline.c. All on one core.")
    table = Table("units", "target", *backends, "reference", box=box.MARKDOWN)
    for name in names:
        cells = []
        for backend in backends:
            _backend.core = _backend.load(backend)
            cells.append(units(getattr(workloads, name)(), unit))
        plain = getattr(reference_workloads, name, None) if with_reference else None
        table.add_row(*ROWS[name], *cells, units(plain and plain(), unit))
    return table


def process_table() -> Table:
    table = Table("", "target", _backend.backend(), box=box.MARKDOWN)
    table.add_row("two workers against one", "1.8x", f"{workloads.two_workers():.2f}x")
    bare = start_seconds(["-c", "pass"])
    for label, arguments in STARTS.items():
        over = start_seconds(arguments) - bare
        table.add_row(f"{label}, over bare Python", "40 ms", f"{over * 1e3:.0f} ms")
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROWS, help="time just these rows")
    only = parser.parse_args().only
    console = Console(width=200)
    console.print(core_table(only or list(ROWS), with_reference=not only))
    if not only:
        console.print(process_table())


if __name__ == "__main__":
    main()
