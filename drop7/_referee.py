"""Takes a game from one moment to the next: asks the dealer, and checks its answers."""

from __future__ import annotations

from drop7 import _backend
from drop7._checks import brief, integer
from drop7.errors import Drop7Error
from drop7.position import MAX_LEVEL, Position, require_position
from drop7.rng import Rng, Subject
from drop7.rules import MAX_DROPS, Rules, as_rules
from drop7.turn import LOST, OpenedGray, Turn, new_opened, new_turn, valid_reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from drop7.dealers import Dealer


class OutOfDiscs(Drop7Error):
    """Raised by a dealer that has no more to deal. It ends the game as truncated."""


class Moment:
    """A game between two drops. Its position has a disc in hand unless the game is over."""

    __slots__ = ("drops", "lineage", "position", "previous", "score", "turn")

    def __init__(
        self, position: Position, score: int, drops: int, lineage: bytes, turn: Turn | None
    ) -> None:
        self.position = position
        self.score = score
        self.drops = drops
        self.lineage = lineage  # where each gray came from, as the core keeps it
        self.turn = turn  # the one that led here
        self.previous: Moment | None = None  # linked by whoever wants a history

    @property
    def over(self) -> bool:
        return not self.position._packed[1]

    @property
    def truncated(self) -> bool:
        lost = self.position.over if self.turn is None else self.turn.value == LOST
        return self.over and not lost


class Referee:
    """What stays the same all through one game."""

    __slots__ = ("_packed_dealer", "dealer", "max_drops", "seed", "start")

    def __init__(
        self, dealer: Dealer, seed: int, start: Position, max_drops: int | None = None
    ) -> None:
        self.dealer = dealer
        self.seed = seed
        self.start = start
        self.max_drops = max_drops or MAX_DROPS  # after which a Python dealer is asked for no disc
        self._packed_dealer = dealer._drop7_packed()

    def first_moment(self) -> Moment:
        return self.deal(self.undealt_start())

    def undealt_start(self) -> Moment:
        return Moment(self.start, 0, 0, _backend.core.first_lineage(self.start.board.code), None)

    def after(self, moment: Moment, column: object) -> Moment:
        """Play the drop and deal the next disc."""
        position = moment.position
        if not position._packed[1]:
            raise Drop7Error(f"the game is over, so no disc can drop in column {brief(column)}")
        column = position._open_column(column)
        if self._packed_dealer is None:
            may_rise = position.drops_left > 1 or self.dealer._drop7_has_row(
                self.start, position.level - self.start.level + 1
            )
            return self.deal(play_turn(moment, column, self._reveal, may_rise))
        outcome, reveals, lineage, disc = _backend.core.drop(
            position._packed, column, moment.lineage, self.seed, self._packed_dealer
        )
        code, drops_left, level, points, _ = outcome
        return Moment(
            position._moved(code, disc, drops_left, level),
            moment.score + points,
            moment.drops + 1,
            lineage,
            new_turn(position, column, reveals, outcome),
        )

    def deal(self, moment: Moment) -> Moment:
        """Put a disc in the hand of a moment that is still being made, if it needs one."""
        position = moment.position
        if not moment.drops and not self.dealer._drop7_has_row(self.start, 0):
            moment.position = position._without_disc()  # a script too short for the first board
            return moment
        if position.disc or position.over or moment.drops == self.max_drops:
            return moment
        try:
            disc = self.dealer.deal(position, self._rng(Subject("disc", moment.drops + 1)))
        except OutOfDiscs:
            return moment
        try:
            moment.position = position.with_disc(disc)
        except (Drop7Error, TypeError) as error:
            raise self._blame("deal", error) from None
        return moment

    def _reveal(self, opened: OpenedGray, subject: Subject) -> int:
        number = self.dealer.reveal(opened, self._rng(subject))
        try:
            return valid_reveal(number)
        except (Drop7Error, TypeError) as error:
            raise self._blame("reveal", error) from None

    def _rng(self, subject: Subject) -> Rng:
        rng = Rng(self.seed, subject)
        rng._start = self.start.board
        return rng

    def _blame(self, method: str, error: Exception) -> Exception:
        return type(error)(f"{type(self.dealer).__name__}.{method} gave a bad answer: {error}")


def play_turn(
    moment: Moment, column: int, reveal: Callable[[OpenedGray, Subject], int], may_rise: bool = True
) -> Moment:
    """The moment after a legal drop, before the next deal. Without `may_rise`, no row is left."""
    position = moment.position
    shown: tuple[int, ...] = ()
    while True:
        result = _backend.core.follow(position._packed, column, shown, may_rise, moment.lineage)
        if result[0] is not None:
            turn = new_turn(position, column, shown, result[0])
            return Moment(
                turn.position, moment.score + turn.points, moment.drops + 1, result[2], turn
            )
        cell, subject = result[1]
        shown += (reveal(new_opened(position, column, shown, cell), Subject._from_code(subject)),)


def starting_position(rules: Rules | str | None, start: Position | None) -> Position:
    if start is None:
        rules = as_rules("standard" if rules is None else rules)
        return Position(rules.opening, rules=rules)
    require_position(start, "start")
    integer("the level of a start", start.level, 1, MAX_LEVEL - MAX_DROPS)  # room for any game
    if rules is not None and as_rules(rules) != start.rules:
        raise Drop7Error(
            f"rules is {rules!r}, but start has {start.rules!r}: "
            "make the start with Position(..., rules=...)"
        )
    return start
