"""A game as the list of its moves, from which it can be played again without its dealer.

Saves and pickles are both made of this.
"""

from __future__ import annotations

from typing import NamedTuple

from drop7._checks import brief
from drop7._referee import Moment, Referee, play_turn
from drop7.dealers import Dealer
from drop7.errors import Drop7Error
from drop7.history import History
from drop7.position import Position
from drop7.rng import Subject
from drop7.rules import MAX_DROPS
from drop7.turn import OpenedGray


class Drop(NamedTuple):
    disc: int
    column: int
    reveals: tuple[int, ...]
    score: int  # after the drop
    out_of_rows: bool


class Record(NamedTuple):
    start: Position
    seed: int
    goal: int | None
    drops: list[Drop]
    disc: int | None  # in hand after the last drop


def record_of(referee: Referee, goal: int | None, now: Moment) -> Record:
    drops, score = [], 0
    for turn in History(now):
        score += turn.points
        assert turn.before.disc is not None
        drops.append(Drop(turn.before.disc, turn.column, turn.reveals, score, turn._out_of_rows))
    return Record(referee.start, referee.seed, goal, drops, now.position.disc)


def replay(record: Record, dealer: Dealer) -> tuple[Referee, int | None, Moment]:
    """Play the record again, or say at which drop it stops being a legal game."""
    referee = Referee(dealer, record.seed, record.start)
    now = referee.undealt_start()
    try:
        for drop in record.drops:
            _hand(now, drop.disc)
            now = _after(now, drop)
        _hand(now, record.disc)
    except Drop7Error as error:
        place = f"at drop {now.drops + 1}" if now.drops < len(record.drops) else "at its end"
        raise Drop7Error(f"the save is not a legal game {place}: {error}") from None
    return referee, record.goal, now


def _hand(moment: Moment, disc: int | None) -> None:
    held = moment.position.disc
    if disc is None:
        moment.position = moment.position._without_disc()
    elif held not in (None, disc):
        raise Drop7Error(f"the disc is {disc}, but the start has {held} in hand")
    elif moment.drops == MAX_DROPS:
        raise Drop7Error(f"no disc is dealt after {MAX_DROPS:,} drops")
    else:
        moment.position = moment.position.with_disc(disc)


def _after(moment: Moment, drop: Drop) -> Moment:
    def reveal(opened: OpenedGray, _: Subject) -> int:
        if len(opened.shown) == len(drop.reveals):
            raise Drop7Error(
                f"too few reveals: after {brief(list(drop.reveals))}, "
                f"the gray at {opened.cell} opens and needs a number"
            )
        return drop.reveals[len(opened.shown)]

    column = moment.position._open_column(drop.column)
    may_rise = not drop.out_of_rows or moment.position.drops_left > 1
    after = play_turn(moment, column, reveal, may_rise)
    assert after.turn is not None
    if after.turn.reveals != drop.reveals:
        raise Drop7Error(
            f"too many reveals: it gives {len(drop.reveals):,}, "
            f"but the turn takes {len(after.turn.reveals)}"
        )
    if after.turn._out_of_rows != drop.out_of_rows:
        raise Drop7Error("it says out_of_rows, but the turn needs no row")
    if after.score != drop.score:
        raise Drop7Error(f"it gives the score as {drop.score}, but playing it gives {after.score}")
    after.previous = moment
    return after
