"""A game as the list of its moves, from which it can be played again without its dealer."""

from __future__ import annotations

from typing import NamedTuple

from drop7._referee import Moment, Referee, play_turn
from drop7.dealers import Dealer
from drop7.history import History
from drop7.position import Position


class Drop(NamedTuple):
    column: int
    reveals: tuple[int, ...]
    may_rise: bool
    next_disc: int | None


class Record(NamedTuple):
    start: Position
    seed: int
    goal: int | None
    first_disc: int | None
    drops: list[Drop]


def record_of(referee: Referee, goal: int | None, now: Moment) -> Record:
    turns = list(History(now))
    discs = [*(turn.before.disc for turn in turns), now.position.disc]
    drops = [
        Drop(turn.column, turn.reveals, not turn._out_of_rows, disc)
        for turn, disc in zip(turns, discs[1:], strict=True)
    ]
    return Record(referee.start, referee.seed, goal, discs[0], drops)


def replay(record: Record, dealer: Dealer) -> tuple[Referee, int | None, Moment]:
    referee = Referee(dealer, record.seed, record.start)
    now = _with_disc(referee.undealt_start(), record.first_disc)
    for drop in record.drops:
        numbers = iter(drop.reveals)
        after = play_turn(now, drop.column, lambda *_: next(numbers), drop.may_rise)  # noqa: B023
        after.previous = now
        now = _with_disc(after, drop.next_disc)
    return referee, record.goal, now


def _with_disc(moment: Moment, disc: int | None) -> Moment:
    if disc is not None:
        moment.position = moment.position.with_disc(disc)
    return moment
