"""Show whether a board is lost and what each choice is worth, or where a save went wrong."""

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
from drop7._show.proofs import (
    ForcedLoss,
    Prover,
    columns_that_hold,
    final_forced_loss,
    first_forced_loss,
    prove_board,
)
from drop7.board import SIZE
from drop7.cli._findings import print_game, print_position
from drop7.cli._progress import progress_bar
from drop7.players import best_column
from drop7.rules import MAX_DROPS, PRESETS
from drop7.solver import MAX_HORIZON, MAX_LIMIT, Solver

EXAMPLE = """\
drop7 analyze board.txt --disc 3 --drops-left 2
  drop7 analyze 0000000000000000000000000000000400002050008898888
  drop7 analyze game.json --top 3"""
DEFAULT_TOP = 5
DEFAULT_LIMIT = 60_000_000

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
    add = parser.add_argument_group("for the solver").add_argument
    add(
        "--horizon",
        type=int,
        default=Solver().horizon,
        metavar="N",
        help="the drops to look ahead (default: %(default)s)",
    )
    add(
        "--limit",
        type=int,
        default=DEFAULT_LIMIT,
        metavar="N",
        help=f"the waves to search before giving up (default: {DEFAULT_LIMIT:,}, a few seconds)",
    )


def run(arguments: argparse.Namespace) -> None:
    horizon = integer("--horizon", arguments.horizon, 1, MAX_HORIZON)
    limit = integer("--limit", arguments.limit, 1, MAX_LIMIT)
    found = _read(arguments.source)
    if isinstance(found, dict):
        _refuse(arguments, ("top", "drop"), "is for a save, and this is a board")
        given = {name: getattr(arguments, name) for name in _BOARD_OPTIONS}
        position = Position(**found | {name: v for name, v in given.items() if v is not None})
        findings, show = _study_position(position, horizon, limit), print_position
    else:
        _refuse(arguments, _BOARD_OPTIONS, "is for a board, and this is a save")
        if arguments.drop is None:
            top = DEFAULT_TOP if arguments.top is None else arguments.top
            top = integer("--top", top, 1, MAX_DROPS)
            findings, show = _study_game(found, top, horizon, limit), print_game
        else:
            position = _before(found, arguments.drop)
            findings, show = _study_position(position, horizon, limit), print_position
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


def _study_position(position: Position, horizon: int, limit: int) -> dict[str, Any]:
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
        "solver": _solve_position(position, horizon, limit),
    }


def _solve_position(position: Position, horizon: int, limit: int) -> dict[str, Any]:
    whole, discs = prove_board(position, Prover(horizon, limit))
    return {
        "horizon": horizon,
        **vars(whole),
        "discs": [
            {"disc": disc, "columns": [vars(row[c]) if c in row else None for c in range(SIZE)]}
            for disc, row in discs.items()
        ],
    }


def _weigh_columns(player: Player, position: Position) -> dict[str, Any]:
    values = player.column_values(position)
    return {"column": best_column(values), "values": [values.get(column) for column in range(SIZE)]}


def _study_game(game: Game, top: int, horizon: int, limit: int) -> dict[str, Any]:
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
        "solver": _solve_game(game, horizon, limit),
    }


def _solve_game(game: Game, horizon: int, limit: int) -> dict[str, Any]:
    forwards, backwards = Prover(horizon, limit), Prover(horizon, limit)
    first, final = first_forced_loss(game, forwards), final_forced_loss(game, backwards)
    if final and (not first or final.drop < first.drop):  # which the way forwards gave up on
        first = final
    losses = {loss: _describe_loss(game, loss, limit) for loss in {first, final} if loss}
    return {
        "horizon": horizon,
        "first_lost": first and losses[first],
        "first_is_exact": not forwards.gave_up,
        "finally_lost": final and losses[final],
        "final_is_exact": not backwards.gave_up,
    }


def _describe_loss(game: Game, loss: ForcedLoss, limit: int) -> dict[str, Any]:
    if not loss.drop:
        return {**vars(loss), "position": None, "column": None, "holding_columns": []}
    turn = game.history[loss.drop - 1]
    return {
        **vars(loss),
        "position": turn.before.to_dict(),
        "column": turn.column,
        "holding_columns": columns_that_hold(turn, loss.ends_by - loss.drop + 1, limit),
    }
