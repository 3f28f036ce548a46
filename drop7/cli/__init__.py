"""The `drop7` command. Each subcommand is a module with `add_arguments`, `run` and `EXAMPLE`."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

from drop7._show.words import printable
from drop7.cli._parser import parse
from drop7.errors import Drop7Error

COMMANDS = {
    "play": "play in the terminal",
    "bench": "play many games and print the levels reached",
    "analyze": "show what a board is worth, or what each drop of a save cost",
    "engine": "be a bot for another program, over D7P",
    "replay": "step through a saved game, or write it as a web page",
    "train": "train a net for the expert player",
}

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a name that its encoding lacks
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:  # --help leaves by SystemExit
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


def _run(argv: Sequence[str]) -> int:
    arguments = parse(argv, COMMANDS)
    return arguments.run(arguments) or 0
