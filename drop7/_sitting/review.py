"""A look back at a game: the drops that cost the most, and the one after which it was lost."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import nlargest

from drop7 import Game, Player, Turn
from drop7._show.analysis import Verdict, verdicts
from drop7._show.proofs import Prover, columns_that_hold, final_forced_loss
from drop7._show.words import count, disc_name
from drop7._sitting.news import cause_of_end, listed

LAST_DROPS = 200  # that are judged, since a bot's game may have thousands
MISTAKES = 5
LEAST_COST = 0.05  # drops; anything less would be shown as 0.0
HORIZON, LIMIT = 10, 20_000_000  # the solver's drops and waves


@dataclass(frozen=True)
class Remark:
    """On one drop. Show it beside `game.history[drop - 1].before`."""

    drop: int
    column: int
    better: tuple[int, ...]  # there may be none
    title: str
    text: str


@dataclass(frozen=True)
class Review:
    done: float = 0  # the share of the work, which is 1 in the last
    why_lost: str = ""
    turning_point: Remark | None = None  # the drop that `why_lost` speaks of
    agreement: str = ""
    first_drop: int = 1  # of `costs`
    costs: tuple[float, ...] = ()  # of each drop, in the drops that the expert expects to last
    mistakes: tuple[Remark, ...] = ()  # the costliest first


def review(game: Game) -> Iterator[Review]:
    """Ever fuller reviews of a game as it is now, with a short step between one and the next.

    The first, the longest step, says why it was lost. The second loads the expert's net. A front
    end may show each, do other work between them, or stop.
    """
    return _reviews(game.copy())


def _reviews(game: Game) -> Iterator[Review]:
    turns = game.history[-LAST_DROPS:]
    skipped, steps = len(game.history) - len(turns), len(turns) + 1
    found = Review(1 / steps, *_why_lost(game), first_drop=skipped + 1)
    yield found
    judged: list[Verdict] = []
    for verdict in verdicts(turns, Player.named("expert")):
        judged.append(replace(verdict, number=skipped + verdict.number))
        costliest = nlargest(MISTAKES, judged, key=lambda each: each.cost)
        agreed = sum(each.cost < LEAST_COST for each in judged)
        drops = f"{'the last ' * bool(skipped)}{count(len(judged), 'drop')}"
        yield replace(
            found,
            done=(len(judged) + 1) / steps,
            agreement=f"The expert did no better on {agreed:,} of {drops}.",
            costs=tuple(each.cost for each in judged),
            mistakes=tuple(_mistake(each) for each in costliest if each.cost >= LEAST_COST),
        )


def _why_lost(game: Game) -> tuple[str, Remark | None]:
    if not game.position.over:
        return (cause_of_end(game) if game.over else "The game is not over."), None
    prover = Prover(HORIZON, LIMIT)
    loss = final_forced_loss(game, prover)
    assert loss is not None  # its last position is lost
    if not loss.drop:
        return "It was lost from the start: a perfect dealer ends it however well you play.", None
    turn, ahead = game.history[loss.drop - 1], loss.ends_by - loss.drop
    better = tuple(columns_that_hold(turn, ahead + 1, LIMIT // 4))
    if ahead:
        when = "after" if better else "by"
        why_lost = (
            f"It was lost {when} drop {loss.drop:,}: from there a perfect dealer "
            f"ends it within {count(ahead, 'drop')}, however well you play."
        )
    else:
        why_lost = f"It was lost on its last drop. {cause_of_end(game)}"
    if better:
        columns = listed((str(column + 1) for column in better), "or")
        advice = f"Column {columns} was sure to get through drop {loss.ends_by:,}."
    else:
        advice = "No other column is known to hold, so the harm may have been done sooner."
    title = f"Drop {loss.drop:,}: no way back"
    return why_lost, Remark(loss.drop, turn.column, better, title, f"{_played(turn)} {advice}")


def _mistake(verdict: Verdict) -> Remark:
    return Remark(
        verdict.number,
        verdict.turn.column,
        (verdict.best_column,),
        f"Drop {verdict.number:,}: cost {verdict.cost:,.1f}",
        f"{_played(verdict.turn)} With column {verdict.best_column + 1}, "
        f"the expert expects to last {verdict.cost:,.1f} drops longer.",
    )


def _played(turn: Turn) -> str:
    assert turn.before.disc
    return f"The {disc_name(turn.before.disc)} went in column {turn.column + 1}."
