"""All that a player may know."""

from __future__ import annotations

from collections.abc import Iterable

from drop7 import _backend
from drop7._checks import brief, from_fields, integer, wrong_type
from drop7._value import Value
from drop7.board import SIZE, SOLID, Board
from drop7.errors import Drop7Error
from drop7.rules import Rules, as_rules
from drop7.turn import OpenedGray, Turn, advance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from numpy.typing import ArrayLike

    from drop7._core import PackedPosition

MAX_LEVEL = 10**9


class Position(Value):
    """A board, the disc in hand and the clock: no seed and no hidden number.

    `disc` is 1 to 7, 8 for a solid gray where the rules deal them, or None when the dealer is to
    move. `drops_left` counts the disc in hand, and defaults to a whole level.
    """

    __slots__ = ("_packed", "_rules")
    _packed: PackedPosition
    _rules: Rules

    def __init__(
        self,
        board: Board | str | ArrayLike,
        disc: int | None = None,
        drops_left: int | None = None,
        level: int = 1,
        rules: Rules | str = "standard",
    ) -> None:
        self._rules = rules = as_rules(rules)
        level = integer("level", level, 1, MAX_LEVEL)
        most = _backend.core.level_drops(rules._packed, level)
        drops_left = most if drops_left is None else integer("drops_left", drops_left, 0, most)
        self._packed = (Board(board).code, 0, drops_left, level, rules._packed)
        if disc is not None:
            self._packed = self.with_disc(disc)._packed

    @property
    def board(self) -> Board:
        """The discs as a player sees them."""
        return Board._trusted(self._packed[0])

    @property
    def disc(self) -> int | None:
        """The disc in hand, or None when the dealer is to move or the game is over."""
        return self._packed[1] or None

    @property
    def drops_left(self) -> int:
        """The drops until the next row rises, this one included; 0 if that row could not rise."""
        return self._packed[2]

    @property
    def level(self) -> int:
        """The number of rows that have risen, plus one."""
        return self._packed[3]

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._rules

    @property
    def over(self) -> bool:
        """Whether the game has ended: a row could not rise, or the board is full."""
        return not self._packed[2] or "0" not in self._packed[0]

    @property
    def columns(self) -> tuple[int, ...]:
        """The columns that are open, none once the game is over."""
        top_row = self._packed[0][:SIZE] if self._packed[2] else ""
        return tuple([column for column, digit in enumerate(top_row) if digit == "0"])

    def with_disc(self, disc: int) -> Position:
        """This position with that disc in hand: the dealer's move."""
        disc = integer("a disc", disc, 1, SOLID)
        self._require_unfinished()
        if self._rules.gray_share == (0 if disc == SOLID else 1):
            dealt = ", ".join(map(str, self._rules.disc_odds))
            raise Drop7Error(f"these rules never deal disc {disc}, only {dealt}")
        code, _, drops_left, level, _ = self._packed
        return self._moved(code, disc, drops_left, level)

    def play(self, column: int, reveals: Iterable[int] = ()) -> Turn:
        """Drop the disc in hand, with these numbers under the grays that open, in order.

        It takes from `reveals` only as many as it needs. Too few is an error.
        """
        if not isinstance(reveals, Iterable):
            raise wrong_type("reveals", "numbers to iterate over", reveals)
        numbers = iter(reveals)
        step = self.begin(column)
        while isinstance(step, OpenedGray):
            try:
                number = next(numbers)
            except StopIteration:
                raise Drop7Error(
                    f"too few reveals: after the {len(step.shown)} given, "
                    f"the gray at {step.cell} opens and needs a number"
                ) from None
            step = step.show(number)
        return step

    def begin(self, column: int) -> OpenedGray | Turn:
        """Drop the disc in hand, and pause at the first gray that opens, if any does."""
        return advance(self, self._open_column(column), ())

    def svg(self) -> str:
        """A picture of the board, the disc in hand and the clock. Notebooks show it."""
        from drop7._svg import position_svg

        return position_svg(self)

    _repr_svg_ = svg

    def to_dict(self) -> dict[str, Any]:
        """Every field, in plain JSON types."""
        return {
            "board": self.board.code,
            "disc": self.disc,
            "drops_left": self.drops_left,
            "level": self.level,
            "rules": self._rules.to_dict(),
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Position:
        """The position that `to_dict` described. Its rules may be given by name."""

        def build(rules: Any, **fields: Any) -> Position:
            return Position(
                **fields, rules=rules if isinstance(rules, str) else Rules.from_dict(rules)
            )

        fields = ("board", "disc", "drops_left", "level", "rules")
        return from_fields("a position", data, build, fields)

    def __repr__(self) -> str:
        return (
            f"Position({self.board.code!r}, disc={self.disc}, drops_left={self.drops_left}, "
            f"level={self.level}, rules={self._rules.name or self._rules!r})"
        )

    def __str__(self) -> str:
        hand = {None: "no disc in hand", SOLID: "a gray in hand"}.get(self.disc)
        state = "game over" if self.over else hand or f"{self.disc} in hand"
        return f"level {self.level}, drops left {self.drops_left}, {state}\n{self.board}"

    def _arguments(self) -> tuple[object, ...]:
        return self._packed[0], self.disc, self._packed[2], self._packed[3], self._rules

    def _moved(self, code: str, disc: int, drops_left: int, level: int) -> Position:
        """A position under the same rules, from fields that are known to be sound."""
        position = Position.__new__(Position)
        position._rules = self._rules
        position._packed = (code, disc, drops_left, level, self._packed[4])
        return position

    def _without_disc(self) -> Position:
        code, _, drops_left, level, _ = self._packed
        return self._moved(code, 0, drops_left, level)

    def _require_unfinished(self) -> None:
        if self.over:
            raise Drop7Error("the game is over")

    def _require_disc(self) -> None:
        if not self._packed[1]:
            self._require_unfinished()
            raise Drop7Error("there is no disc in hand: deal one first, with with_disc()")

    def _open_column(self, column: object) -> int:
        """The column as an int, if the disc in hand can be dropped there."""
        column = integer("a column", column, 0, SIZE - 1)
        self._require_disc()
        code, _, drops_left, level, _ = self._packed
        if code[column] != "0":
            raise Drop7Error(f"column {column} is full; the open ones are {brief(self.columns)}")
        if level == MAX_LEVEL and drops_left == 1:
            raise Drop7Error(f"no game can go past level {MAX_LEVEL:,}")
        return column


def require_position(position: object, what: str = "a position") -> Position:
    if not isinstance(position, Position):
        raise wrong_type(what, "a Position", position)
    return position
