"""The strongest player: a learned value of survival, and a search over the next discs."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, overload

from drop7._base import backend
from drop7._base.checks import integer
from drop7._movers.weights import Weights, shipped
from drop7.players import PLAYERS, Player, best_column
from drop7.position import Position, require_disc
from drop7.rules import Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from drop7._core import Network
    from drop7.position_batch import PositionBatch

DEFAULT_DEPTH = 5
LAST_WARY_LEVEL = 12  # the evil dealer hardly ever lets a game go further


class ExpertPlayer(Player):
    """Plays to last as many drops as it can, reading up to `depth` drops ahead.

    `depth=1` looks at the disc in hand only. Each further drop, up to 8, takes longer.
    `weights` is the path of a file from `drop7 train`, in place of the net that is shipped.
    A position gets the same column every time, on every machine.
    """

    def __init__(
        self, depth: int = DEFAULT_DEPTH, weights: str | os.PathLike[str] | None = None
    ) -> None:
        self._depth = integer("depth", depth, 1, backend.core.MAX_DEPTH)
        self._weights = None if weights is None else Weights.load(weights)
        self._path = None if weights is None else os.fspath(weights)

    @property
    def depth(self) -> int:
        """The most drops that it reads, the one in hand included."""
        return self._depth

    @overload
    def column_values(self, position: Position) -> dict[int, float]: ...
    @overload
    def column_values(self, position: PositionBatch) -> NDArray[np.float64]: ...
    def column_values(self, position: Position | PositionBatch) -> object:
        """The drops that the game is expected to last, this one included, for each open column.

        That is against the dealer that the net was trained with, and for a player that reads one
        drop ahead once this search ends. Early in a "standard" game it may be less, when the disc
        in hand hints at the evil dealer. A column that is sure to lose is worth exactly 1.

        For a batch it is an array with a row an entry, and NaN for a column that is not open.
        """
        if isinstance(position, Position):
            wary = require_disc(position).level <= _last_wary_level(position.rules)
            return backend.core.expert_values(self._network, position, self._depth, wary)
        from drop7._movers.arrays import as_batch, values_of

        batch = as_batch(position, with_discs=True)
        search = backend.core.ExpertValues(
            self._network, self._depth, _last_wary_level(batch.rules)
        )
        return values_of(batch, search)

    @overload
    def value(self, position: Position) -> float: ...
    @overload
    def value(self, position: PositionBatch) -> NDArray[np.float64]: ...
    def value(self, position: Position | PositionBatch) -> object:
        """The net's own estimate of the drops to come, with no search, and 0 once the game is over.

        It takes a position with or without a disc in hand, and gives an array for a batch.
        """
        if isinstance(position, Position):
            return 0.0 if position.over else backend.core.net_value(self._network, position)
        from drop7._movers.arrays import as_batch, single_values

        return single_values(as_batch(position), backend.core.NetValues(self._network))

    def choose(self, position: Position) -> int:
        """The column of the highest value, and of equals the one nearest the middle."""
        return best_column(self.column_values(position))

    def __repr__(self) -> str:
        weights = "" if self._path is None else f", weights={self._path!r}"
        return f"{type(self).__name__}(depth={self._depth}{weights})"

    @property
    def _network(self) -> Network:
        return (self._weights or shipped("expert")).network


def _last_wary_level(rules: Rules) -> int:
    return LAST_WARY_LEVEL if rules.name == "standard" else 0


PLAYERS["expert"] = ExpertPlayer
