"""The opponent, who chooses each disc and the number under each gray."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from drop7._base import backend
from drop7._base.checks import chance, integer, known_name, wrong_type
from drop7._base.seam import CompiledDealer
from drop7._movers.descriptions import Description, describe, register
from drop7.board import SOLID
from drop7.position import Position, require_unfinished
from drop7.rng import Rng
from drop7.rules import Rules
from drop7.turn import OpenedGray, require_opened

DEFAULT_LIMIT = 50_000_000
MALICE = {"random": 0.0, "half-evil": 0.5, "evil": 1.0}
GOALS = {"random": 12, "half-evil": 10, "evil": 9}  # one above the simple player's median level


class Dealer:
    """The base of all dealers. Override `deal`, `reveal` or both; each is random by default.

    Keep no state of a game, and draw only from the `rng` that you are handed. Then one dealer can
    serve many games and threads, a seed always gives the same game, and undo is exact. A dealer
    that has no more to give raises `RanOut`.
    """

    @staticmethod
    def named(name: str) -> Dealer:
        """A built-in dealer: "random", "half-evil", "evil" or "nemesis"."""
        return DEALERS[known_name("dealer", name, DEALERS)]()

    def deal(self, position: Position, rng: Rng) -> int:
        """The next disc: 1 to 7, or 8 for a solid gray where the rules deal them."""
        number = 1 + rng.below(7)
        gray_share = position.rules.gray_share
        return SOLID if gray_share and rng.random() < gray_share else number

    def reveal(self, opened: OpenedGray, rng: Rng) -> int:
        """The number, 1 to 7, under a gray that has opened."""
        return 1 + rng.below(7)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class EvilDealer(Dealer):
    """Makes the choice that is worst for the player in this turn, with chance `malice`.

    Otherwise it chooses at random. Ties are drawn from the seed. Its search is exact, and raises
    `SearchLimitError` if one decision takes more than `limit` waves; None lifts the limit. The
    default is a few seconds' worth, hundreds of times what play has been seen to need.
    """

    def __init__(self, malice: float = 1.0, limit: int | None = DEFAULT_LIMIT) -> None:
        self._compiled = CompiledDealer(
            chance("malice", malice), None if limit is None else integer("limit", limit, 1, 10**18)
        )

    @property
    def malice(self) -> float:
        """The chance that a choice is the evil one, drawn afresh for each disc and each gray."""
        return self._compiled.malice

    @property
    def limit(self) -> int | None:
        """The waves that one decision may search."""
        return self._compiled.limit

    def disc_values(self, position: Position) -> dict[int, int]:
        """What each disc is worth in its best column, if every reveal is the worst."""
        return backend.core.disc_values(require_unfinished(position), self._compiled)

    def reveal_values(self, opened: OpenedGray) -> dict[int, int]:
        """What the turn is worth with each number under this gray, if later ones are the worst."""
        require_opened(opened)
        return backend.core.reveal_values(
            opened.position, opened.column, opened.shown, self._compiled
        )

    def deal(self, position: Position, rng: Rng) -> int:
        """A disc of least value, or a random one."""
        fair = super().deal(position, rng)
        return _least(self.disc_values(position), rng) if rng.random() < self.malice else fair

    def reveal(self, opened: OpenedGray, rng: Rng) -> int:
        """A number of least value, or a random one."""
        fair = super().reveal(opened, rng)
        return _least(self.reveal_values(opened), rng) if rng.random() < self.malice else fair

    def __repr__(self) -> str:
        limit = "" if self.limit == DEFAULT_LIMIT else f", limit={self.limit}"
        return f"{type(self).__name__}(malice={self.malice}{limit})"


def _least(values: Mapping[int, int], rng: Rng) -> int:
    least = min(values.values())
    return rng.choice([choice for choice, value in values.items() if value == least])


def _describe(malice: float, limit: int | None) -> Description:
    name = next((name for name in MALICE if MALICE[name] == malice), None)
    return Description(
        title=f"the {name} dealer" if name else f"a dealer of malice {malice:g}",
        saved={"kind": "evil", "malice": malice, "limit": limit},
        identity=malice,  # a limit can stop a game, but never changes it
        name=name,
        goal=GOALS.get(name or ""),
        compiled=CompiledDealer(malice, limit),
    )


register(Dealer, lambda _: _describe(MALICE["random"], None))
register(
    EvilDealer,
    lambda dealer: _describe(dealer.malice, dealer.limit),
    saved_as="evil",
    fields=("malice", "limit"),
)

DEALERS: dict[str, Callable[[], Dealer]] = {
    name: partial(EvilDealer, malice) for name, malice in MALICE.items()
}
"""What `Dealer.named` knows. A dealer from another module adds itself."""


def as_dealer(dealer: Dealer | str) -> Dealer:
    if isinstance(dealer, str):
        return Dealer.named(dealer)
    if not isinstance(dealer, Dealer):
        raise wrong_type("a dealer", "a name or an instance of Dealer", dealer)
    return dealer


def default_goal(dealer: Dealer, rules: Rules) -> int | None:
    return describe(dealer).goal if rules.name == "standard" else None
