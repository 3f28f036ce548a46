"""The opponent, who chooses each disc and the number under each gray."""

from __future__ import annotations

from drop7 import _backend
from drop7._checks import chance, integer, known_name, wrong_type
from drop7.board import SOLID
from drop7.position import Position, require_position
from drop7.rules import Rules
from drop7.turn import OpenedGray

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from drop7._core import PackedDealer
    from drop7.rng import Rng

DEFAULT_LIMIT = 50_000_000
MALICE = {"random": 0.0, "half-evil": 0.5, "evil": 1.0}
GOALS = {"random": 12, "half-evil": 10, "evil": 9}  # one above the simple player's median level


class Dealer:
    """The base of all dealers. Override `deal`, `reveal` or both; each is random by default.

    Keep no state of a game, and draw only from the `rng` that you are handed. Then one dealer can
    serve many games and threads, a seed always gives the same game, and undo is exact.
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

    # These names are prefixed so that no attribute of a user's dealer hides them.

    def _drop7_packed(self) -> PackedDealer | None:
        """What the core needs in order to deal by itself, if it can."""
        return (0.0, None) if is_just(Dealer, self) else None

    def _drop7_name(self) -> str | None:
        """The name of the built-in dealer that this one deals like, if any."""
        packed = self._drop7_packed()
        return next((name for name in MALICE if packed and packed[0] == MALICE[name]), None)

    def _drop7_has_row(self, start: Position, number: int) -> bool:
        """Whether the row that would be this game's `number`-th to rise is there to be had."""
        return True


class EvilDealer(Dealer):
    """Makes the choice that is worst for the player in this turn, with chance `malice`.

    Otherwise it chooses at random. Ties are drawn from the seed. Its search is exact, and raises
    `SearchLimitError` if one decision takes more than `limit` waves; None lifts the limit. The
    default is a few seconds' worth, hundreds of times what play has been seen to need.
    """

    def __init__(self, malice: float = 1.0, limit: int | None = DEFAULT_LIMIT) -> None:
        self._malice = chance("malice", malice)
        self._limit = None if limit is None else integer("limit", limit, 1, 10**18)

    @property
    def malice(self) -> float:
        """The chance that a choice is the evil one, drawn afresh for each disc and each gray."""
        return self._malice

    @property
    def limit(self) -> int | None:
        """The waves that one decision may search."""
        return self._limit

    def disc_values(self, position: Position) -> dict[int, int]:
        """What each disc is worth in its best column, if every reveal is the worst."""
        require_position(position)._require_unfinished()
        return _backend.core.disc_values(position._packed, self._limit)

    def reveal_values(self, opened: OpenedGray) -> dict[int, int]:
        """What the turn is worth with each number under this gray, if later ones are the worst."""
        if not isinstance(opened, OpenedGray):
            raise wrong_type("opened", "an OpenedGray", opened)
        packed = opened.position._packed
        return _backend.core.reveal_values(packed, opened.column, opened.shown, self._limit)

    def deal(self, position: Position, rng: Rng) -> int:
        """A disc of least value, or a random one."""
        fair = super().deal(position, rng)
        return _least(self.disc_values(position), rng) if rng.random() < self._malice else fair

    def reveal(self, opened: OpenedGray, rng: Rng) -> int:
        """A number of least value, or a random one."""
        fair = super().reveal(opened, rng)
        return _least(self.reveal_values(opened), rng) if rng.random() < self._malice else fair

    def __repr__(self) -> str:
        limit = "" if self._limit == DEFAULT_LIMIT else f", limit={self._limit}"
        return f"{type(self).__name__}(malice={self._malice}{limit})"

    def _drop7_packed(self) -> PackedDealer | None:
        return (self._malice, self._limit) if is_just(EvilDealer, self) else None


def is_just(kind: type[Dealer], dealer: Dealer) -> bool:
    """A subclass, or an instance with a method patched, may deal differently."""
    return type(dealer) is kind and vars(dealer).keys().isdisjoint(("deal", "reveal"))


def _least(values: dict[int, int], rng: Rng) -> int:
    least = min(values.values())
    return rng.choice([choice for choice, value in values.items() if value == least])


def _nemesis() -> Dealer:
    from drop7.nemesis import NemesisDealer

    return NemesisDealer()


DEALERS: dict[str, Callable[[], Dealer]] = {
    "random": lambda: EvilDealer(MALICE["random"]),
    "half-evil": lambda: EvilDealer(MALICE["half-evil"]),
    "evil": lambda: EvilDealer(MALICE["evil"]),
    "nemesis": _nemesis,
}


def as_dealer(dealer: Dealer | str) -> Dealer:
    if isinstance(dealer, str):
        return Dealer.named(dealer)
    if not isinstance(dealer, Dealer):
        raise wrong_type("a dealer", "a name or an instance of Dealer", dealer)
    return dealer


def default_goal(dealer: Dealer, rules: Rules) -> int | None:
    return GOALS.get(dealer._drop7_name() or "") if rules.name == "standard" else None
