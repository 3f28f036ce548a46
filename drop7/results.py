"""What `evaluate` returns, and how two runs compare."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from drop7._base.checks import wrong_type
from drop7._movers.descriptions import describe
from drop7.dealers import Dealer, default_goal
from drop7.errors import Drop7Error
from drop7.estimates import Estimate, Survival, mean_of, median_of, share_of
from drop7.position import Position
from drop7.rules import Rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Comparison:
    """The mean of one run less another, game by game.

    A difference is real, at 95% confidence, if its interval leaves out 0.
    """

    games: int
    level: Estimate
    score: Estimate
    drops: Estimate


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """The games of one run, as read-only NumPy arrays with an entry a game, and their summaries.

    `levels`, `scores` and `drops` are as each game ended. `truncated` marks the games that were
    cut short, not lost. `player` is the player's name or repr.
    """

    player: str
    dealer: Dealer
    start: Position
    max_drops: int
    seeds: NDArray[np.uint64]
    levels: NDArray[np.int64]
    scores: NDArray[np.int64]
    drops: NDArray[np.int64]
    truncated: NDArray[np.bool_]
    _dealer_states: frozenset[object]  # before and after the run, since a dealer may keep a cache

    @property
    def games(self) -> int:
        """How many games were played."""
        return len(self.seeds)

    @property
    def rules(self) -> Rules:
        """The rules that they were played under."""
        return self.start.rules

    @property
    def goal(self) -> int | None:
        """The level to reach against this dealer under these rules, if there is one."""
        return default_goal(self.dealer, self.rules)

    @property
    def median_level(self) -> Estimate:
        """The median of the levels reached."""
        return median_of(self.levels)

    @property
    def mean_level(self) -> Estimate:
        """The mean of the levels reached."""
        return mean_of(self.levels)

    @property
    def mean_score(self) -> Estimate:
        """The mean of the scores."""
        return mean_of(self.scores)

    @property
    def mean_drops(self) -> Estimate:
        """The mean length of a game."""
        return mean_of(self.drops)

    @property
    def goal_share(self) -> Estimate | None:
        """The share of the games that reached the goal, if there is one."""
        if self.goal is None:
            return None
        return share_of(int((self.levels >= self.goal).sum()), self.games)

    def compare(self, other: Evaluation) -> Comparison:
        """This run less the other, paired by seed. Only the player may differ between them."""
        if not isinstance(other, Evaluation):
            raise wrong_type("the other run", "an Evaluation", other)
        mine, theirs = self._conditions(), other._conditions()
        for condition in mine:
            if mine[condition] != theirs[condition]:
                raise Drop7Error(
                    f"the runs cannot be paired, since they differ in {condition}: "
                    f"{mine[condition]} against {theirs[condition]}"
                )
        if not self._dealer_states & other._dealer_states:
            one, another = repr(self.dealer), repr(other.dealer)
            raise Drop7Error(
                f"the runs cannot be paired, since they differ in dealer: {one} against {another}"
                + (", whose attributes were not the same" if one == another else "")
            )
        return Comparison(
            self.games,
            level=mean_of(self.levels - other.levels),
            score=mean_of(self.scores - other.scores),
            drops=mean_of(self.drops - other.drops),
        )

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draw the share of the games still alive at each level, with the goal marked.

        It draws in a new Matplotlib figure, or in `ax`, and returns the axes, so that
        `other.plot(result.plot())` shows two runs together. `style` sets the curve's properties,
        such as `color` and `label`. It needs the "plot" extra.
        """
        from drop7._show.plots import plot_survival

        return plot_survival(survival_of(self), ax, **style)

    def __repr__(self) -> str:
        return (
            f"<Evaluation of {self.player} against {describe(self.dealer).name or self.dealer!r}, "
            f"{self.games:,} games: mean level {self.mean_level}, "
            f"mean score {self.mean_score:,.0f}>"
        )

    def _conditions(self) -> dict[str, object]:
        return {
            "seeds": f"{self.seeds[0]} to {self.seeds[-1]}",
            "rules": self.rules,
            "start": repr(self.start),
            "max_drops": self.max_drops,
        }


def survival_of(result: Evaluation) -> Survival:
    first = result.start.level
    ended_in = np.bincount(result.levels - first)
    if not result.truncated.any():  # nobody knows how far a truncated game would have gone
        ended_in = np.append(ended_in, 0)
    return Survival(
        player=result.player,
        dealer=describe(result.dealer).name or repr(result.dealer),
        goal=result.goal,
        levels=first + np.arange(len(ended_in)),
        shares=ended_in[::-1].cumsum()[::-1] / result.games,
    )
