"""Be a bot for another program: speak D7P on standard input and output.

Given --board, --next and --rise, print one column (0 to 6) and exit instead.
"""

from __future__ import annotations

import os
import sys

from drop7.cli import _d7p
from drop7.cli._players import PLAYER_HELP, find_player

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse
    from collections.abc import Sequence

EXAMPLE = f"drop7 engine --board {'0' * 42}{'8' * 7} --next 3 --rise 5"

_OPTIONS = {
    "--player": ("NAME", f"{PLAYER_HELP} (default: simple)"),
    "--rules": ("NAME", f"hardcore or standard (default: {_d7p.DEFAULT_RULES})"),
    "--board": ("DIGITS", "49 of them, top row first: 0 empty, 8 solid, 9 cracked"),
    "--next": ("N", "the disc in hand, 1 to 7"),
    "--rise": ("N", "the drops until a row rises, 1 to 5"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for option, (metavar, meaning) in _OPTIONS.items():
        parser.add_argument(option, metavar=metavar, help=meaning)


def run(arguments: argparse.Namespace) -> None:
    given = {option: getattr(arguments, option[2:]) for option in _OPTIONS}
    _be_a_bot({option[2:]: text for option, text in given.items() if text is not None})


def run_if_plain(words: Sequence[str]) -> bool:
    """Run without argparse if the words are just options and their values, and say whether.

    A harness starts this command once a move, and argparse would be a third of that time.
    """
    options, values = words[::2], words[1::2]
    if len(words) % 2 or set(options) - set(_OPTIONS) or any(v.startswith("-") for v in values):
        return False
    _be_a_bot({option[2:]: text for option, text in zip(options, values, strict=True)})
    return True


def _be_a_bot(given: dict[str, str]) -> None:
    name = given.pop("player", "simple")
    rules = _d7p.expressible_rules(given.pop("rules", None))
    position = _d7p.read_position(given, rules) if given else None
    with os.fdopen(_take_standard_output(), "w", encoding="utf-8") as answers:
        player = find_player(name)
        if position:
            print(_d7p.best_move(player, position), file=answers)
            return
        with os.fdopen(os.dup(0), encoding="utf-8-sig", errors="replace") as commands:
            _d7p.Server(player, name, rules).serve(commands, answers)


def _take_standard_output() -> int:
    """Its descriptor. Whatever else prints from now on, even from C, goes to standard error."""
    descriptor = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return descriptor
