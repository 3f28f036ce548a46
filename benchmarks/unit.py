"""The unit of the speed tables: one drop of baseline.c, timed on this machine, now."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import tempfile
from pathlib import Path


def unit_seconds() -> float:
    """The best of several runs, like every figure that is divided by it."""
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "baseline"), Path(__file__).with_name("baseline.c")
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, "-O3", source, "-lm", "-o", program], check=True)
        runs = [json.loads(subprocess.check_output([program, "20000"])) for _ in range(5)]
    return min(run["ns_per_drop"] for run in runs) / 1e9
