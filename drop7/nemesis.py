"""The harshest dealer: it has learnt the game in which it chooses every disc and every number."""

from __future__ import annotations

from drop7._base import backend
from drop7._movers.descriptions import Description, register
from drop7._movers.weights import Weights, shipped
from drop7.dealers import DEALERS, Dealer
from drop7.position import Position, require_unfinished
from drop7.rng import Rng
from drop7.turn import OpenedGray, require_opened

DROPS_AHEAD = 1  # that it searches, after the one in hand
NEAR_ENOUGH = 0.2  # drops


class NemesisDealer(Dealer):
    """Ends the game as soon as it can, even against the best play that it knows.

    Where several choices are nearly as harsh, it draws one from the seed, so its games cannot be
    learnt by heart. Its values are the drops that it expects the player to last, the one in hand
    included.
    """

    def disc_values(self, position: Position) -> dict[int, float]:
        """What each disc is worth in its best column."""
        require_unfinished(position)
        return backend.core.nemesis_disc_values(_net(position).network, position, DROPS_AHEAD)

    def reveal_values(self, opened: OpenedGray) -> dict[int, float]:
        """What the turn is worth with each number under this gray."""
        require_opened(opened)
        return backend.core.nemesis_reveal_values(
            _net(opened.position).network,
            opened.position,
            opened.column,
            opened.shown,
            DROPS_AHEAD,
        )

    def deal(self, position: Position, rng: Rng) -> int:
        """A disc of nearly the least value."""
        return _nearly_least(self.disc_values(position), rng)

    def reveal(self, opened: OpenedGray, rng: Rng) -> int:
        """A number of nearly the least value."""
        return _nearly_least(self.reveal_values(opened), rng)


def _net(position: Position) -> Weights:
    # A dealer that may deal grays plays quite another game.
    return shipped("nemesis-grays" if position.rules.gray_share else "nemesis")


def _nearly_least(values: dict[int, float], rng: Rng) -> int:
    least = min(values.values())
    near = least if least == 1 else least + NEAR_ENOUGH  # a sure end is never passed up
    return rng.choice([choice for choice, value in values.items() if value <= near])


def _describe(dealer: NemesisDealer) -> Description:
    return Description(
        "the nemesis dealer", {"kind": "nemesis"}, identity="nemesis", name="nemesis"
    )


register(NemesisDealer, _describe, saved_as="nemesis")
DEALERS["nemesis"] = NemesisDealer
