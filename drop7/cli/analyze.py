"""Show what the dealer and the players see on a board, or the costliest drops of a save."""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from typing import Any

from drop7 import SOLID, Board, Drop7Error, Game, Player, Position
from drop7._base.checks import brief, integer
from drop7._formats.files import MAX_FILE_SIZE, read_file
from drop7._show.analysis import disc_outlooks, verdicts, worst_discs
from drop7.cli._findings import print_game, print_position
from drop7.cli._progress import progress_bar
from drop7.players import best_column
from drop7.rules import MAX_DROPS, PRESETS

EXAMPLE = """\
drop7 analyze board.txt --disc 3 --drops-left 2
  drop7 analyze 0000000000000000000000000000000400002050008898888
  drop7 analyze game.json --top 3"""
DEFAULT_TOP = 5

_BOARD_OPTIONS = ("disc", "drops_left", "level", "rules")
_SAVE_START = rb"[^!-~]*\{"  # the first visible character, in any encoding that a save may have
_POSITION_TITLE = r"level ([0-9]{1,10}), drops left ([0-9]{1,10}), (?:([1-7])|(a gray))?"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="SOURCE",
        help="a board, a file with a board or a save, or - for standard input; "
        "in a board . or 0 is empty, # or 8 a solid gray, and %% or 9 a cracked one",
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with columns from 0 to 6")
    add = parser.add_argument_group("for a board").add_argument
    add("--disc", type=int, metavar="N", help="weigh each column for this disc; 8 is a gray")
    add("--drops-left", type=int, metavar="N", help="until the rise (default: a whole level)")
    add("--level", type=int, metavar="N", help="(default: 1)")
    add("--rules", metavar="NAME", help=f"{', '.join(PRESETS)} (default: standard)")
    add = parser.add_argument_group("for a save").add_mutually_exclusive_group().add_argument
    add("--top", type=int, metavar="N", help=f"the drops to list (default: {DEFAULT_TOP})")
    add("--drop", type=int, metavar="N", help="analyze the position before this drop, from 1")


def run(arguments: argparse.Namespace) -> None:
    found = _read(arguments.source)
    if isinstance(found, dict):
        _refuse(arguments, ("top", "drop"), "is for a save, and this is a board")
        given = {name: getattr(arguments, name) for name in _BOARD_OPTIONS}
        position = Position(**found | {name: v for name, v in given.items() if v is not None})
        findings, show = _study_position(position), print_position
    else:
        _refuse(arguments, _BOARD_OPTIONS, "is for a board, and this is a save")
        if arguments.drop is None:
            top = DEFAULT_TOP if arguments.top is None else arguments.top
            findings, show = _study_game(found, integer("--top", top, 1, MAX_DROPS)), print_game
        else:
            findings, show = _study_position(_before(found, arguments.drop)), print_position
    if arguments.json:
        print(json.dumps(findings, indent=2))
    else:
        show(findings)


def _read(source: str) -> Game | dict[str, Any]:
    """A save, or the fields of a position that the source gives."""
    if source == "-":
        content = sys.stdin.buffer.read(MAX_FILE_SIZE + 1) if sys.stdin else b""
        return _parse("standard input", content)
    looks_like_a_name = re.fullmatch(r"[^\n\[]+", source) and any(map(str.isalpha, source))
    # Unlike Path's, this `exists` takes text that is too long to be a file's name.
    if looks_like_a_name or os.path.exists(source):  # noqa: PTH110
        return _parse(source, read_file(source))
    return _position_fields(source)


def _parse(name: str, content: bytes) -> Game | dict[str, Any]:
    try:
        if re.match(_SAVE_START, content):
            return Game.loads(content)
        return _position_fields(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Drop7Error(f"{name} is not UTF-8 text; save it as UTF-8") from None
    except Drop7Error as error:
        raise Drop7Error(f"{name}: {error}") from None


def _position_fields(text: str) -> dict[str, Any]:
    """The board, and what the title says if the text is a printed `Position`."""
    fields: dict[str, Any] = {"board": Board(text)}
    if title := re.search(_POSITION_TITLE, text):
        level, drops_left, number, gray = title.groups()
        disc = SOLID if gray else number and int(number)
        fields.update(level=int(level), drops_left=int(drops_left), disc=disc)
    return fields


def _refuse(arguments: argparse.Namespace, options: tuple[str, ...], reason: str) -> None:
    for option in options:
        if getattr(arguments, option) is not None:
            raise Drop7Error(f"--{option.replace('_', '-')} {reason}")


def _before(game: Game, drop: int) -> Position:
    if not 1 <= drop <= len(game.history):
        raise Drop7Error(f"there is no drop {brief(drop)}: the save has {len(game.history):,}")
    return game.history[drop - 1].before


def _study_position(position: Position) -> dict[str, Any]:
    if position.over:
        cause = "the board is full" if position.drops_left else "no drops are left"
        raise Drop7Error(f"{cause}, so the game is over and there is nothing to analyze")
    choices = disc_outlooks(position)
    return {
        "position": position.to_dict(),
        "discs": [{"disc": c.disc, "column": c.column, "value": c.value} for c in choices],
        "evil_discs": worst_discs(choices),
        "players": {
            name: _weigh_columns(Player.named(name), position)
            for name in (("simple", "expert") if position.disc else ())
        },
    }


def _weigh_columns(player: Player, position: Position) -> dict[str, Any]:
    values = player.column_values(position)
    return {"column": best_column(values), "values": [values.get(column) for column in range(7)]}


def _study_game(game: Game, top: int) -> dict[str, Any]:
    mistakes = []
    with progress_bar("judging the drops", len(game.history)) as progress:
        for verdict in verdicts(game.history, Player.named("expert")):
            progress(verdict.number)
            if verdict.cost > 0:
                mistakes.append(verdict)
    mistakes.sort(key=lambda verdict: -verdict.cost)
    return {
        "drops": len(game.history),
        "level": game.level,
        "score": game.score,
        "over": game.over,
        "best_drops": len(game.history) - len(mistakes),
        "costliest": [
            {
                "drop": verdict.number,
                "position": verdict.turn.before.to_dict(),
                "column": verdict.turn.column,
                "better_column": verdict.best_column,
                "cost": verdict.cost,
            }
            for verdict in mistakes[:top]
        ],
    }
