"""Whole games."""

from __future__ import annotations

from dataclasses import replace

from drop7.reference._dealers import Dealer
from drop7.reference._luck import Luck, Slot
from drop7.reference._rules import (
    BOTTOM_ROW,
    CELLS,
    STANDARD,
    Cell,
    Event,
    Landing,
    OpenedGray,
    Position,
    Rise,
    Rules,
    Turn,
    Wave,
    play,
)

Origins = dict[Cell, tuple[int, int]]  # The (slot, n) that a gray in each cell would draw from.


class Game:
    """A game against a dealer, from the opening of some rules or from a position.

    It has `position`, `score`, the `turns` so far, and the `player_seed` for `random_column`.
    """

    def __init__(self, dealer: Dealer, seed: int, start: Rules | Position = STANDARD) -> None:
        if isinstance(start, Rules):
            start = Position(start.opening, None, start.drops_in(1), rules=start)
        self._dealer = dealer
        self._seed = seed
        self._first_level = start.level
        self._origins: Origins = {
            cell: (Slot.STARTING_GRAY, n) for n, cell in enumerate(CELLS) if start.board[n] != "0"
        }
        self.player_seed = Luck(seed, Slot.PLAYER_SEED, 0).word() >> 32
        self.turns: list[Turn] = []
        self.score = 0
        self.position = self._with_disc(start, 1)

    def drop(self, column: int) -> Turn:
        """Play the disc in hand, and deal the next."""
        step = play(self.position, column)
        while isinstance(step, OpenedGray):
            origin = self._origins_after(step.events)[step.cell]
            step = step.show(self._dealer.reveal(step, Luck(self._seed, *origin)))
        position = self._with_disc(step.position, len(self.turns) + 2)

        # The dealer may have reached its limit above, so nothing changes until here.
        self._origins = self._origins_after(step.events)
        self.position = position
        self.turns.append(step)
        self.score += step.points
        return step

    def _with_disc(self, position: Position, n: int) -> Position:
        if position.over or position.disc is not None:
            return position
        return replace(position, disc=self._dealer.deal(position, Luck(self._seed, Slot.DISC, n)))

    def _origins_after(self, events: list[Event]) -> Origins:
        """Follow each disc through this turn's events, so that a gray keeps its own luck."""
        origins = self._origins
        for event in events:
            match event:
                case Landing(cell=cell):
                    origins = origins | {cell: (Slot.DEALT_GRAY, len(self.turns) + 1)}
                case Wave(popped=popped, fell=fell):
                    origins = {
                        fell.get(cell, cell): origin
                        for cell, origin in origins.items()
                        if cell not in popped
                    }
                case Rise():
                    n = self.position.level - self._first_level + 1
                    origins = {(row - 1, column): origins[row, column] for row, column in origins}
                    for row, column in BOTTOM_ROW:
                        origins[row, column] = (Slot.RISEN_GRAY + column, n)
        return origins
