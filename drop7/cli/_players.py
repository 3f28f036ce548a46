"""Finds the player or the dealer that the command line names."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib import import_module
from operator import attrgetter
from types import ModuleType
from typing import Any, TypeVar

from drop7._base.checks import brief
from drop7.dealers import Dealer, as_dealer
from drop7.errors import Drop7Error
from drop7.players import PLAYERS, Player, as_player

Mover = TypeVar("Mover", Player, Dealer)

PLAYER_HELP = f"{', '.join(PLAYERS)}, or your own as module:function"


def find_player(name: str) -> Player:
    """A built-in player, or a function, a `Player` or a subclass of it as `module:name`.

    The module may be given as the path of its file.
    """
    return _load("player", name, as_player) if ":" in name else Player.named(name)


def find_dealer(name: str) -> Dealer:
    """A built-in dealer, or a `Dealer` or a subclass of it as `module:name`."""
    return _load("dealer", name, as_dealer) if ":" in name else Dealer.named(name)


def _load(kind: str, name: str, convert: Callable[[Any], Mover]) -> Mover:
    path, _, attribute = name.rpartition(":")
    try:
        found = attrgetter(attribute)(_module(path))
        return convert(found() if isinstance(found, type) else found)
    except (Exception, SystemExit) as error:
        raise Drop7Error(
            f"cannot load the {kind} {brief(name)}: {type(error).__name__}: {error}"
        ) from error


def _module(path: str) -> ModuleType:
    folder, name = os.path.split(path.removesuffix(".py"))
    sys.path.insert(0, folder)  # without one, the current folder, as under `python -m`
    module = import_module(name)
    if folder or path.endswith(".py"):
        # Python knows a module by its name alone, so old/bot.py could pass for new/bot.py.
        found = getattr(module, "__file__", None) or "Python itself"
        if os.path.realpath(found) != os.path.realpath(f"{path.removesuffix('.py')}.py"):
            raise ImportError(f"the name {name!r} is taken by a module from {found}")
    return module
