"""What the dealer sees in a position, and what each drop of a game cost."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from drop7 import EvilDealer, NemesisDealer, OpenedGray, Player, Position, Turn

_CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)


@dataclass(frozen=True)
class Prospect:
    """The most that a player can be sure of with one disc."""

    disc: int
    column: int
    value: float


@dataclass(frozen=True)
class Verdict:
    """One drop beside the best one. `number` counts drops from 1."""

    number: int
    turn: Turn
    best_column: int
    cost: float


def best_column(values: Mapping[int, float]) -> int:
    """The column of greatest value; among equals, the one nearest the centre."""
    return max((column for column in _CENTRE_FIRST if column in values), key=values.__getitem__)


def prospects(position: Position) -> list[Prospect]:
    """Each disc's best column and value, as the evil dealer reckons them."""
    found = []
    for disc in position.rules.disc_odds:
        dealt = position.with_disc(disc)
        values = {column: _sure_value(dealt, column) for column in dealt.columns}
        column = best_column(values)
        found.append(Prospect(disc, column, values[column]))
    return found


def nemesis_prospects(nemesis: NemesisDealer, position: Position) -> list[Prospect]:
    """Each disc's value to the nemesis, in drops, and the column that holds out longest."""

    def drops(step: OpenedGray | Turn) -> float:
        if isinstance(step, OpenedGray):
            return min(nemesis.reveal_values(step).values())
        return 1 if step.over else 1 + min(nemesis.disc_values(step.position).values())

    found = []
    for disc, value in nemesis.disc_values(position).items():
        dealt = position.with_disc(disc)
        column = best_column({column: drops(dealt.begin(column)) for column in dealt.columns})
        found.append(Prospect(disc, column, value))
    return found


def worst_discs(choices: list[Prospect]) -> list[int]:
    """The discs of least value, among which an evil dealer draws."""
    least = min(choice.value for choice in choices)
    return [choice.disc for choice in choices if choice.value == least]


def verdicts(turns: Iterable[Turn], judge: Player) -> Iterator[Verdict]:
    """Judge each drop by what the player could know at the time."""
    for number, turn in enumerate(turns, start=1):
        values = judge.column_values(turn.before)
        best = best_column(values)
        yield Verdict(number, turn, best, values[best] - values[turn.column])


def _sure_value(position: Position, column: int) -> int:
    step = position.begin(column)
    return step.value if isinstance(step, Turn) else min(EvilDealer().reveal_values(step).values())
