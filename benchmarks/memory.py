"""Prints the peak memory and the time of large runs: python benchmarks/memory.py

Each run is a process of its own, and its peak includes Python and NumPy. Linux and macOS only.
"""

from __future__ import annotations

import resource
import sys
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from time import perf_counter

import numpy as np

from drop7 import SOLID, GameBatch, PositionBatch, evaluate


def many_games(player: str, dealer: str, games: int) -> None:
    evaluate(player, dealer, games=games).mean_level  # noqa: B018


def large_batch(dealer: str) -> None:
    batch = GameBatch(1_000_000, dealer, rules="hardcore")
    for column in range(6):
        batch.drop(np.full(len(batch), column))
        batch.boards.max()


RUNS = {
    "evaluate, 100,000 games of random play": partial(many_games, "random", "random", 10**5),
    "evaluate, 1,000,000 games of random play": partial(many_games, "random", "random", 10**6),
    "evaluate, 10,000 games, greedy against evil": partial(many_games, "greedy", "evil", 10**4),
    "evaluate, 100,000 games, greedy against evil": partial(many_games, "greedy", "evil", 10**5),
    "GameBatch of 1,000,000, random dealer, 6 drops": partial(large_batch, "random"),
    "GameBatch of 1,000,000, evil dealer, 6 drops": partial(large_batch, "evil"),
}


def measure(run: Callable[[], None]) -> tuple[float, float]:
    start = perf_counter()
    run()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return perf_counter() - start, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def million_positions() -> tuple[float, float]:
    """The MB that they take, and the peak while they are made from the caller's arrays."""
    boards = np.zeros((1_000_000, 7, 7), np.uint8)
    boards[:, -1] = SOLID
    tracemalloc.start()
    batch = PositionBatch.from_arrays(boards, discs=3, rules="hardcore")
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / len(batch), peak / len(batch)


def main() -> None:
    print("| run | seconds | peak MB |\n|---|---|---|")
    for label, run in RUNS.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            seconds, megabytes = fresh.submit(measure, run).result()
        print(f"| {label} | {seconds:.2f} | {megabytes:.0f} |")
    kept, peak = million_positions()
    print(f"\nA PositionBatch of 1,000,000 takes {kept:.0f} MB, and {peak:.0f} while it is made.")


if __name__ == "__main__":
    main()
