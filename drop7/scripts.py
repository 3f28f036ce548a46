"""A dealer whose every choice is written down beforehand."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import partial

from drop7._base.checks import integer, listed
from drop7._formats.files import read_file, read_json
from drop7._movers.descriptions import Description, GameRng, register
from drop7.board import SIZE, SOLID, Board
from drop7.dealers import Dealer
from drop7.errors import Drop7Error, RanOut
from drop7.position import Position
from drop7.rng import Rng
from drop7.rules import MAX_DROPS
from drop7.turn import OpenedGray, valid_reveal

ROUND_FORMAT = "drop7-scripted-round-v1"
MAX_ROWS = MAX_DROPS + SIZE  # one for each drop, and those of the first board


class ScriptedDealer(Dealer):
    """Deals from a script, so that every player meets the same discs and the same hidden numbers.

    `discs` has a game's discs in order: n for a number, or -n for a solid gray that hides n.
    `rows` has seven hidden numbers for each row of grays: first for each row of the game's first
    board that holds a gray, from the top, and then for each row that rises. A hidden number stays
    with its gray as that moves. When the game needs a disc or a row that the script lacks, it is
    over and `truncated`.
    """

    def __init__(self, discs: Iterable[int], rows: Iterable[Iterable[int]] = ()) -> None:
        self._discs = tuple(
            _disc(disc, f"discs[{index}]")
            for index, disc in enumerate(listed("discs", discs, MAX_DROPS))
        )
        self._rows = _rows(rows, "rows")

    @staticmethod
    def load(path: str | os.PathLike[str]) -> ScriptedDealer:
        """The dealer of a `drop7-scripted-round-v1` file. Play it under the "hardcore" rules."""
        return read_round(read_file(path))

    @property
    def discs(self) -> tuple[int, ...]:
        """The discs, with -n for a gray that hides n."""
        return self._discs

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The hidden numbers of each row of grays."""
        return self._rows

    def deal(self, position: Position, rng: Rng) -> int:
        """The script's disc for this drop."""
        self._heed_rows(position, rng)
        disc = self._nth_disc(rng.subject.number)
        return SOLID if disc < 0 else disc

    def reveal(self, opened: OpenedGray, rng: Rng) -> int:
        """The number that the script hid under this gray."""
        gray = rng.subject
        if gray.column is None:
            return abs(self._nth_disc(gray.number))
        first_board = rng.start.board if isinstance(rng, GameRng) else opened.position.rules.opening
        first_rows = _rows_with_grays(first_board)
        if gray.kind == "start":
            index = sum(row < gray.number for row in first_rows)
        else:
            index = len(first_rows) + gray.number - 1
        if index >= len(self._rows):
            raise RanOut(f"the script has no rows[{index}] for the gray at {opened.cell}", row=True)
        return self._rows[index][gray.column]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: discs {len(self._discs):,}, rows {len(self._rows):,}>"

    def _heed_rows(self, position: Position, rng: Rng) -> None:
        """Let a game know of the rows even if its own dealer only forwards to this one."""
        if isinstance(rng, GameRng):
            rng.check_rows = partial(_check_rows, self)
            rng.check_rows(rng.start, position.level - rng.start.level)

    def _nth_disc(self, number: int) -> int:
        if number > len(self._discs):
            raise RanOut(f"the script has no disc for drop {number:,}")
        return self._discs[number - 1]


def _check_rows(script: ScriptedDealer, start: Position, rises: int) -> None:
    first_rows = len(_rows_with_grays(start.board))
    if first_rows + rises > len(script.rows):
        use = "the grays of the first board" if first_rows > len(script.rows) else "the next rise"
        raise RanOut(f"the script has no row for {use}, rows[{len(script.rows)}]", row=True)


def _describe(script: ScriptedDealer) -> Description:
    saved = {"kind": "scripted", "discs": script.discs, "rows": script.rows}
    return Description("a script", saved, identity=(script.discs, script.rows), may_run_out=True)


register(
    ScriptedDealer, _describe, saved_as="scripted", fields=("discs", "rows"), check_rows=_check_rows
)


def read_round(text: str | bytes) -> ScriptedDealer:
    data = read_json("the scripted round", text, ROUND_FORMAT)
    for field in ("discs", "latentRows"):
        if field not in data:
            raise Drop7Error(f"the scripted round lacks {field!r}")
    try:
        moves = integer("maximumMoves", data.get("maximumMoves", MAX_DROPS), 0, 2**53)
        discs = [
            valid_reveal(disc, f"discs[{index}]")  # this format deals no grays
            for index, disc in enumerate(listed("discs", data["discs"], MAX_DROPS))
        ]
        return ScriptedDealer(discs[:moves], _rows(data["latentRows"], "latentRows"))
    except (Drop7Error, TypeError) as error:
        raise Drop7Error(f"in the scripted round, {error}") from None


def _rows_with_grays(board: Board) -> list[int]:
    rows = (board.code[start : start + SIZE] for start in range(0, SIZE * SIZE, SIZE))
    return [row for row, digits in enumerate(rows) if int(max(digits)) >= SOLID]


def _disc(disc: object, what: str) -> int:
    number = integer(what, disc, -7, 7)
    if number == 0:
        raise Drop7Error(f"{what} must be n or, for a gray that hides it, -n, from 1 to 7; not 0")
    return number


def _rows(rows: object, what: str) -> tuple[tuple[int, ...], ...]:
    entries = listed(what, rows, MAX_ROWS)
    return tuple(_row(row, f"{what}[{index}]") for index, row in enumerate(entries))


def _row(row: object, what: str) -> tuple[int, ...]:
    numbers = listed(what, row, SIZE)
    if len(numbers) < SIZE:
        raise Drop7Error(f"{what} must have {SIZE} numbers, not {len(numbers)}")
    return tuple(valid_reveal(number, f"{what}[{column}]") for column, number in enumerate(numbers))
