"""The `drop7` command. Each subcommand is a module with `add_arguments`, `run` and `EXAMPLE`."""

from __future__ import annotations

import argparse
import os
import sys
from importlib import import_module

from drop7.errors import Drop7Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

COMMANDS = {
    "play": "play in the terminal",
    "bench": "play many games and print the levels reached",
    "analyze": "show what a board is worth, or what each drop of a save cost",
    "engine": "be a bot for another program, over D7P",
    "replay": "step through a saved game, or write it as a web page",
}

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Drop7Error(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again on its way out, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (Drop7Error, OSError) as error:
        print(f"drop7: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _run(argv: Sequence[str]) -> int:
    parser = _Parser(
        prog="drop7",
        description="Drop7 against a dealer who chooses every disc and every hidden number.",
        epilog="example:\n  drop7 bench",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    # Only the command in use is imported or described, which keeps start-up short.
    chosen = [name for name in argv[:1] if name in COMMANDS]
    for name in chosen or COMMANDS:
        command = commands.add_parser(
            name, help=COMMANDS[name], formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if chosen:
            module = import_module(f"drop7.cli.{name}")
            command.description, command.epilog = module.__doc__, f"example:\n  {module.EXAMPLE}"
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    arguments = parser.parse_args(argv)
    if not chosen:
        parser.print_help()
        return 0
    return arguments.run(arguments) or 0
