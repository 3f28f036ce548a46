"""What a dealer draws from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from drop7 import _backend
from drop7._checks import integer, known_name, valid_seed, wrong_type
from drop7._value import Value
from drop7.board import SIZE, Board
from drop7.errors import Drop7Error
from drop7.rules import MAX_DROPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

# The core knows a subject as 16 * n + slot. A risen gray's slot is its column.
_SLOTS = {"risen": 0, "disc": 7, "dealt": 8, "start": 9}
_KINDS = {slot: kind for kind, slot in _SLOTS.items()}


class Subject(Value):
    """What a dealer is deciding: a disc, or the number under a gray, named by its origin.

    - `Subject("disc", n)`: the game's n-th disc, from 1.
    - `Subject("dealt", n)`: the gray that was dealt as the n-th disc.
    - `Subject("risen", n, column)`: a gray of the n-th row to rise, from 1.
    - `Subject("start", row, column)`: a gray of the board that the game started on.
    """

    __slots__ = ("_code",)
    _code: int

    def __init__(self, kind: str, number: int, column: int | None = None) -> None:
        slot = _SLOTS[known_name("kind of subject", kind, _SLOTS)]
        least, most = (0, SIZE - 1) if kind == "start" else (1, MAX_DROPS)
        number = integer("a subject's number", number, least, most)
        if kind == "start":
            number = SIZE * number + integer("a column", column, 0, SIZE - 1)
        elif kind == "risen":
            slot = integer("a column", column, 0, SIZE - 1)
        elif column is not None:
            raise Drop7Error(f"a subject of kind {kind!r} has no column")
        self._code = 16 * number + slot

    @classmethod
    def _from_code(cls, code: int) -> Subject:
        subject = cls.__new__(cls)
        subject._code = code
        return subject

    @property
    def kind(self) -> str:
        """One of "disc", "dealt", "risen" and "start"."""
        return _KINDS.get(self._code % 16, "risen")

    @property
    def number(self) -> int:
        """Which disc or which row."""
        return self._code // 16 // (SIZE if self.kind == "start" else 1)

    @property
    def column(self) -> int | None:
        """The column of a gray that rose or was there at the start."""
        return {"risen": self._code % 16, "start": self._code // 16 % SIZE}.get(self.kind)

    def __repr__(self) -> str:
        return f"Subject{self._arguments()}"

    def _arguments(self) -> tuple[object, ...]:
        return (self.kind, self.number, self.column)[: 2 if self.column is None else 3]


class Rng:
    """A stream of draws that depends only on a seed and a subject, by default the first disc.

    A game hands its dealer a fresh one for each decision. So the luck of one disc never depends on
    the play or on the draws for another, and undo is exact.
    """

    __slots__ = ("_draws", "_seed", "_start", "_subject")

    def __init__(self, seed: int, subject: Subject | None = None) -> None:
        if not isinstance(subject, Subject | None):
            raise wrong_type("subject", "a Subject", subject)
        self._seed = valid_seed(seed)
        self._subject = subject or Subject("disc", 1)
        self._draws = 0
        self._start: Board | None = None  # the game's first board, which a script needs to know

    @property
    def subject(self) -> Subject:
        """What is being decided."""
        return self._subject

    def below(self, n: int) -> int:
        """A whole number from 0 up to, but not including, `n`."""
        return integer("the bound of a draw", n, 1, 2**64) * self._word() >> 64

    def random(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self._word() >> 11) / 2**53

    def choice(self, items: Iterable[T]) -> T:
        """One of the items, each as likely as the next."""
        if isinstance(items, set | frozenset):  # whose order may differ from run to run
            raise wrong_type("items", "in an order, as in a list", items)
        choices = items if isinstance(items, Sequence) else list(items)
        if len(choices) == 0:
            raise Drop7Error("there is nothing to choose from")
        return choices[self.below(len(choices))]

    def __repr__(self) -> str:
        return f"<Rng for {self._subject}>"

    def _word(self) -> int:
        self._draws += 1
        return _backend.core.random_word(self._seed, self._subject._code, self._draws - 1)
