"""The greedy, simple and random players."""

from __future__ import annotations

from dataclasses import replace
from itertools import repeat

from drop7.reference._luck import Luck, Slot
from drop7.reference._rules import BLANK, LOST, Position, Turn, play

CENTRE_FIRST = [3, 2, 4, 1, 5, 0, 6]


def greedy_values(position: Position) -> dict[int, int]:
    """Value each open column by the turn that it gives."""
    return {column: imagine(position, column).value for column in position.columns}


def simple_values(position: Position) -> dict[int, int]:
    """Value each open column by its points and the best next drop of the worst next disc."""
    values = {}
    for column in position.columns:
        turn = imagine(position, column)
        if turn.position.over:
            values[column] = 2 * LOST
        else:
            values[column] = turn.points + min(
                max(greedy_values(replace(turn.position, disc=disc)).values())
                for disc in position.rules.discs
            )
    return values


def best_column(values: dict[int, int]) -> int:
    """Pick the column of the highest value; a tie goes to the one nearest the centre."""
    return max((column for column in CENTRE_FIRST if column in values), key=values.__getitem__)


def random_column(position: Position, player_seed: int, drop: int) -> int:
    """Pick the random player's column for a drop of its game, the first being drop 1."""
    return Luck(player_seed, Slot.RANDOM_COLUMN, drop).choice(position.columns)


def imagine(position: Position, column: int) -> Turn:
    """Play a turn as a player foresees it: every gray that opens becomes a blank."""
    turn = play(position, column, repeat(BLANK))
    assert isinstance(turn, Turn)  # The blanks never run out.
    return turn
