"""The random, half-evil and evil dealers, by plain enumeration."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from drop7.errors import SearchLimitError
from drop7.reference._luck import Luck
from drop7.reference._rules import NUMBERS, SOLID, OpenedGray, Position, Turn, play


@dataclass(frozen=True)
class Dealer:
    """Chooses each disc and each gray's number: the worst with chance `malice`, else at random.

    A malice of 0 is the random dealer, 0.5 the half-evil and 1 the evil one. Every gray that
    opens multiplies the search by seven, so even ordinary games hold decisions that it cannot
    finish: after `limit` tries at a gray's number in one decision it raises `SearchLimitError`.
    """

    malice: float = 1.0
    limit: int | None = 100_000

    def deal(self, position: Position, luck: Luck) -> int:
        """Choose the next disc."""
        gray_share = position.rules.gray_share
        disc = luck.choice(NUMBERS)
        if gray_share > 0 and luck.random() < gray_share:
            disc = SOLID
        if luck.random() < self.malice:
            return luck.choice(worst(self.disc_values(position)))
        return disc

    def reveal(self, opened: OpenedGray, luck: Luck) -> int:
        """Choose the number under a gray that has opened."""
        number = luck.choice(NUMBERS)
        if luck.random() < self.malice:
            return luck.choice(worst(self.reveal_values(opened)))
        return number

    def disc_values(self, position: Position) -> dict[int, int]:
        """Value each disc by its best column, given the worst numbers under the grays."""
        tries = count(1)
        return {
            disc: max(
                self._least_value(play(replace(position, disc=disc), column), tries)
                for column in position.columns
            )
            for disc in position.rules.discs
        }

    def reveal_values(self, opened: OpenedGray) -> dict[int, int]:
        """Value each number by the whole turn, given the worst numbers under later grays."""
        tries = count(1)
        return {number: self._least_value(opened.show(number), tries) for number in NUMBERS}

    def _least_value(self, step: OpenedGray | Turn, tries: Iterator[int]) -> int:
        if isinstance(step, Turn):
            return step.value
        values = []
        for number in NUMBERS:
            if self.limit is not None and next(tries) > self.limit:
                raise SearchLimitError(
                    f"plain enumeration passed its limit of {self.limit:,} tries "
                    f"on board {step.position.board}"
                )
            values.append(self._least_value(step.show(number), tries))
        return min(values)


def worst(values: dict[int, int]) -> list[int]:
    """List the choices that tie for the least value, in ascending order."""
    least = min(values.values())
    return sorted(choice for choice, value in values.items() if value == least)
