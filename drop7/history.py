"""A game's turns so far."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from drop7._referee import Moment
from drop7.turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class History(Sequence[Turn]):
    """The turns up to one moment, like a tuple but free to take after every drop of a long game."""

    def __init__(self, last: Moment) -> None:
        self._last = last
        self._turns: tuple[Turn, ...] = ()

    def __len__(self) -> int:
        return self._last.drops

    def __reversed__(self) -> Iterator[Turn]:
        moment = self._last
        while moment.turn and moment.previous:
            yield moment.turn
            moment = moment.previous

    def __iter__(self) -> Iterator[Turn]:
        return iter(self._all())

    def __getitem__(self, index: int | slice) -> Any:
        if self and index in (-1, len(self) - 1):
            return self._last.turn
        return self._all()[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (History, tuple, list)):
            return NotImplemented
        return self._all() == tuple(other)

    def __hash__(self) -> int:
        return hash(self._all())

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (self._all(),)

    def __repr__(self) -> str:
        return repr(self._all())

    def _all(self) -> tuple[Turn, ...]:
        if not self._turns:
            self._turns = tuple(reversed(self))[::-1]
        return self._turns
