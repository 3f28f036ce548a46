"""What the dealer sees in a position, and what each drop of a game cost."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from drop7 import EvilDealer, NemesisDealer, OpenedGray, Player, Position, Turn
from drop7.players import best_column as best_column


@dataclass(frozen=True)
class DiscOutlook:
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


def disc_outlooks(position: Position) -> list[DiscOutlook]:
    """Each disc's best column and value, as the evil dealer reckons them."""
    found = []
    for disc in position.rules.disc_odds:
        dealt = position.with_disc(disc)
        values = {column: _sure_value(dealt, column) for column in dealt.columns}
        column = best_column(values)
        found.append(DiscOutlook(disc, column, values[column]))
    return found


def nemesis_outlooks(nemesis: NemesisDealer, position: Position) -> list[DiscOutlook]:
    """Each disc's value to the nemesis, in drops, and the column that holds out longest."""

    def drops(step: OpenedGray | Turn) -> float:
        if isinstance(step, OpenedGray):
            return min(nemesis.reveal_values(step).values())
        return 1 if step.over else 1 + min(nemesis.disc_values(step.position).values())

    found = []
    for disc, value in nemesis.disc_values(position).items():
        dealt = position.with_disc(disc)
        column = best_column({column: drops(dealt.begin(column)) for column in dealt.columns})
        found.append(DiscOutlook(disc, column, value))
    return found


def worst_discs(choices: list[DiscOutlook]) -> list[int]:
    """The discs of least value, among which an evil dealer draws."""
    least = min(choice.value for choice in choices)
    return [choice.disc for choice in choices if choice.value == least]


def verdicts(turns: Iterable[Turn], expert: Player) -> Iterator[Verdict]:
    """Judge each drop by what the player could know at the time."""
    for number, turn in enumerate(turns, start=1):
        values = expert.column_values(turn.before)
        best = best_column(values)
        yield Verdict(number, turn, best, values[best] - values[turn.column])


def _sure_value(position: Position, column: int) -> int:
    step = position.begin(column)
    return step.value if isinstance(step, Turn) else min(EvilDealer().reveal_values(step).values())
