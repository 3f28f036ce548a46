"""What `resume` adds to the time of a run, from the fastest games to a player in Python."""

import tempfile
import time
from pathlib import Path

from drop7 import evaluate

PAIRS = 5
RUNS = {
    "random, one worker": {"player": "random", "games": 4_000_000, "workers": 1},
    "random, two workers": {"player": "random", "games": 8_000_000, "workers": 2},
    "a Python function": {"player": lambda now: now.columns[0], "games": 12_000, "workers": 1},
}


def cost(**options):
    """A run's time for each second that its games took, so that a machine's drift cancels out."""
    began = time.perf_counter()
    result = evaluate(dealer="random", rules="hardcore", **options)
    return (time.perf_counter() - began) / result.seconds


def costs(options):
    with tempfile.TemporaryDirectory() as folder:
        return cost(**options, resume=Path(folder, "run")), cost(**options)


if __name__ == "__main__":
    for name, options in RUNS.items():
        # The best of each, as for every figure: a busy machine only ever adds time.
        resumable, plain = map(min, zip(*(costs(options) for _ in range(PAIRS)), strict=True))
        print(f"{name}: {resumable / plain - 1:+.1%}")
