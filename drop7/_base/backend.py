"""Picks the build of the compiled core that suits this CPU."""

from __future__ import annotations

import os
from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType
from typing import TYPE_CHECKING

from drop7.errors import Drop7Error

try:
    import drop7._core as portable
except ModuleNotFoundError as error:
    raise ImportError(
        "drop7's compiled core is not built here. In the project's folder, run: pip install -e ."
    ) from error

__all__ = ["backend", "core", "load", "runnable", "unchecked"]

_MODULES = {"portable": "drop7._core", "avx2": "drop7._core_avx2", "avx512": "drop7._core_avx512"}
_LANES = {"portable": 0, "avx2": 4, "avx512": 8}


def runnable() -> list[str]:
    """The backends that are built and that this CPU can run, the fastest last."""
    folder = import_module("drop7").__path__
    return [
        name
        for name, module in _MODULES.items()
        if _LANES[name] <= portable.widest_lanes() and PathFinder.find_spec(module, folder)
    ]


def load(name: str) -> ModuleType:
    # Checked first, since merely importing a build that is too new for the CPU kills the process.
    if name not in runnable():
        raise Drop7Error(
            f"DROP7_BACKEND is {name!r}, but the backends here are {', '.join(runnable())}"
        )
    return import_module(_MODULES[name])


if TYPE_CHECKING:
    import drop7._core as core
else:
    core = load(os.environ.get("DROP7_BACKEND") or runnable()[-1])

unchecked = portable.unchecked


def backend() -> str:
    """The name of the code path in use: "portable", "avx2" or "avx512".

    All give the same results. The environment variable DROP7_BACKEND picks one at import.
    """
    return next(name for name, module in _MODULES.items() if module == core.__name__)
