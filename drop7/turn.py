"""A turn, finished or paused at a gray that has opened."""

from __future__ import annotations

from drop7 import _backend
from drop7._checks import brief, from_fields, integer, wrong_type
from drop7._value import Value
from drop7.errors import Drop7Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from drop7._core import Outcome
    from drop7.events import Cell, Event, Wave
    from drop7.position import Position

LOST = _backend.core.LOST_VALUE
"""The value of a turn that ends the game."""


class Turn(Value):
    """One drop and all that followed. `Position.play` and `Game.drop` make these."""

    __slots__ = ("_before", "_column", "_events", "_outcome", "_reveals")
    _before: Position
    _column: int
    _reveals: tuple[int, ...]
    _outcome: Outcome
    _events: tuple[Event, ...] | None

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("a Turn comes from Position.play, Game.drop or Turn.from_dict")

    @property
    def before(self) -> Position:
        """The position that the disc was dropped in."""
        return self._before

    @property
    def column(self) -> int:
        """The column that the disc was dropped in."""
        return self._column

    @property
    def reveals(self) -> tuple[int, ...]:
        """The numbers under the grays that opened, in order."""
        return self._reveals

    @property
    def position(self) -> Position:
        """The position after the turn, with no disc in hand."""
        code, drops_left, level, _, _ = self._outcome
        return self._before._moved(code, 0, drops_left, level)

    @property
    def points(self) -> int:
        """What the waves and the bonuses paid."""
        return self._outcome[3]

    @property
    def value(self) -> int:
        """The points less 100 times the burden left, or `LOST` if the turn loses the game."""
        return self._outcome[4]

    @property
    def rose(self) -> bool:
        """Whether a row of grays rose."""
        return self._outcome[2] > self._before.level

    @property
    def over(self) -> bool:
        """Whether the turn ended the game. Only `Game.over` knows if a script has no next disc."""
        return self.position.over

    @property
    def events(self) -> tuple[Event, ...]:
        """A `Landing`, then each `Wave`, `Rise` and `Bonus` in the order that they happened."""
        if self._events is None:
            self._events = _events(self._before, self._column, self._reveals, not self._out_of_rows)
        return self._events

    @property
    def waves(self) -> tuple[Wave, ...]:
        """The waves among the events."""
        from drop7.events import Wave

        return tuple(event for event in self.events if isinstance(event, Wave))

    def svg(self) -> str:
        """A strip of pictures, one an event, with pops as bursts. Notebooks show it."""
        from drop7._svg import turn_svg

        return turn_svg(self)

    _repr_svg_ = svg

    def to_dict(self) -> dict[str, Any]:
        """The turn in plain JSON types, with all that a front end needs to show it."""
        return {
            "before": self._before.to_dict(),
            "column": self._column,
            "reveals": list(self._reveals),
            "out_of_rows": self._out_of_rows,
            "position": self.position.to_dict(),
            "points": self.points,
            "value": self.value,
            "rose": self.rose,
            "over": self.over,
            "events": [event.to_dict() for event in self.events],
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Turn:
        """The turn that `to_dict` described, played again and checked against what it says."""
        results = ("out_of_rows", "position", "points", "value", "rose", "over", "events")
        return from_fields("a turn", data, _play_again, ("before", "column", "reveals"), results)

    def __repr__(self) -> str:
        call = f"{self._before!r}.play({self._column}, {self._reveals})"
        return f"<{call}, with no row left to rise>" if self._out_of_rows else call

    def __reduce__(self) -> tuple[object, ...]:
        return new_turn, self._arguments()

    def _arguments(self) -> tuple[object, ...]:
        return self._before, self._column, self._reveals, self._outcome

    @property
    def _out_of_rows(self) -> bool:
        """Whether a script ended here, for want of the row that was due."""
        return self._outcome[1] == 0 and self.value != LOST


class OpenedGray(Value):
    """A turn paused at a gray that needs its number. `Position.begin` makes these."""

    __slots__ = ("_cell", "_column", "_position", "_shown")
    _position: Position
    _column: int
    _shown: tuple[int, ...]
    _cell: Cell

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("an OpenedGray comes from Position.begin")

    @property
    def position(self) -> Position:
        """The position that the disc was dropped in."""
        return self._position

    @property
    def column(self) -> int:
        """The column that the disc was dropped in."""
        return self._column

    @property
    def cell(self) -> Cell:
        """The (row, column) of the gray, before its wave falls."""
        return self._cell

    @property
    def shown(self) -> tuple[int, ...]:
        """The numbers shown so far in this turn."""
        return self._shown

    @property
    def events(self) -> tuple[Event, ...]:
        """The events that have finished. The wave that opened this gray is not yet one."""
        return _events(self._position, self._column, self._shown, True)

    @property
    def popped(self) -> tuple[Cell, ...]:
        """The cells that pop in the wave that opened this gray, on the last event's board."""
        return _backend.core.popped_before_pause(self._position._packed, self._column, self._shown)

    def show(self, number: int) -> OpenedGray | Turn:
        """Give the gray its number, and go on to the next gray or the end of the turn."""
        return advance(self._position, self._column, (*self._shown, valid_reveal(number)))

    def __repr__(self) -> str:
        shows = "".join(f".show({number})" for number in self._shown)
        return f"{self._position!r}.begin({self._column}){shows}"

    def __reduce__(self) -> tuple[object, ...]:
        return advance, (self._position, self._column, self._shown)

    def _arguments(self) -> tuple[object, ...]:
        return self._position, self._column, self._shown, self._cell


def new_turn(before: Position, column: int, reveals: tuple[int, ...], outcome: Outcome) -> Turn:
    turn = Turn.__new__(Turn)
    turn._before, turn._column, turn._reveals = before, column, reveals
    turn._outcome, turn._events = outcome, None
    return turn


def new_opened(position: Position, column: int, shown: tuple[int, ...], cell: Cell) -> OpenedGray:
    opened = OpenedGray.__new__(OpenedGray)
    opened._position, opened._column, opened._shown, opened._cell = position, column, shown, cell
    return opened


def valid_reveal(number: object, what: str = "a revealed number") -> int:
    return integer(what, number, 1, 7)


def advance(position: Position, column: int, shown: tuple[int, ...]) -> OpenedGray | Turn:
    """Play a drop that is known to be legal as far as these numbers take it."""
    result = _backend.core.follow(position._packed, column, shown)
    if result[0] is None:
        return new_opened(position, column, shown, result[1][0])
    return new_turn(position, column, shown, result[0])


def _events(
    position: Position, column: int, shown: tuple[int, ...], may_rise: bool
) -> tuple[Event, ...]:
    from drop7.events import read_event

    told = _backend.core.narrate(position._packed, column, shown, may_rise)
    return tuple(read_event(*fields) for fields in told)


def _play_again(before: Any, column: Any, reveals: Any, **claims: Any) -> Turn:
    from drop7.position import Position  # it imports this module, to return turns

    if not isinstance(reveals, (list, tuple)):
        raise wrong_type("reveals", "a list", reveals)
    position = Position.from_dict(before)
    if claims.get("out_of_rows") and position.drops_left == 1:
        column, shown = position._open_column(column), tuple(map(valid_reveal, reveals))
        outcome = _backend.core.follow(position._packed, column, shown, False)[0]
        if outcome is None:
            raise Drop7Error(f"too few reveals in the data of a turn: {brief(reveals)}")
        turn = new_turn(position, column, shown, outcome)
    else:
        turn = position.play(column, reveals)
    if sum(len(wave.revealed) for wave in turn.waves) != len(reveals):
        raise Drop7Error(f"too many reveals in the data of a turn: {brief(reveals)}")
    facts = turn.to_dict()
    for field, claim in claims.items():
        if claim != facts[field]:
            raise Drop7Error(
                f"the data of a turn gives {field} as {brief(claim)}, "
                f"but playing it gives {brief(facts[field])}"
            )
    return turn
