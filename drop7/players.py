"""The side that chooses the column."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeAlias

from drop7._base import backend
from drop7._base.checks import known_name, valid_seed, wrong_type
from drop7._movers.patches import Original
from drop7.position import Position, require_disc


class Player:
    """The base of all players: override `choose`. A plain function of a position will do too."""

    @staticmethod
    def named(name: str) -> Player:
        """A built-in player: "random", "greedy", "simple" or "expert"."""
        return PLAYERS[known_name("player", name, PLAYERS)]()

    def choose(self, position: Position) -> int:
        """The column to drop the disc in, one of `position.columns`."""
        raise NotImplementedError(f"{type(self).__name__} must define choose(position)")

    def reset(self, seed: int) -> None:
        """Get ready for a new game. The seed has 32 bits, and does not give the game's away."""

    def column_values(self, position: Position) -> Mapping[int, float]:
        """What each open column is worth, for a player that weighs them."""
        raise NotImplementedError(f"{self!r} gives columns no values")

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


PlayerLike: TypeAlias = Player | str | Callable[[Position], int]
"""What serves as a player: a `Player`, a built-in one's name, or a function of a position."""


class CorePlayer(Player):
    """A player that the core knows by name, and can play whole games with."""

    def __init__(self, style: str) -> None:
        self.style = style

    def __repr__(self) -> str:
        return f"Player.named({self.style!r})" + " (patched)" * (compiled_style(self) is None)


class RandomPlayer(CorePlayer):
    """Any open column, drawn from the seed of the last `reset`, or from 0."""

    def __init__(self) -> None:
        super().__init__("random")
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._seed = valid_seed(seed)
        self._choices = 0

    def choose(self, position: Position) -> int:
        require_disc(position)
        self._choices += 1
        return backend.core.choose_column(position, self.style, self._seed, self._choices)


class LookAheadPlayer(CorePlayer):
    """The "greedy" player reads one drop ahead, and the "simple" one two."""

    def choose(self, position: Position) -> int:
        return backend.core.choose_column(require_disc(position), self.style)

    def column_values(self, position: Position) -> dict[int, int]:
        return backend.core.column_values(require_disc(position), self.style)


class FunctionPlayer(Player):
    """A plain function, as a player."""

    def __init__(self, function: Callable[[Position], int]) -> None:
        self._function = function

    def choose(self, position: Position) -> int:
        return self._function(position)

    def __repr__(self) -> str:
        return getattr(self._function, "__name__", None) or repr(self._function)


PLAYERS: dict[str, Callable[[], Player]] = {
    "random": RandomPlayer,
    "greedy": lambda: LookAheadPlayer("greedy"),
    "simple": lambda: LookAheadPlayer("simple"),
}
"""What `Player.named` knows. A player from another module adds itself."""

_ORIGINALS = [Original(kind, "choose", "reset") for kind in (RandomPlayer, LookAheadPlayer)]


def compiled_style(player: Player) -> str | None:
    """The core's name for the player, if the core can play in its place."""
    unchanged = any(original.behaves_like(player) for original in _ORIGINALS)
    return player.style if unchanged and isinstance(player, CorePlayer) else None


def best_column(values: Mapping[int, float]) -> int:
    """The column of the highest value, and of equals the one nearest the middle."""
    return max((c for c in backend.core.TIE_ORDER if c in values), key=values.__getitem__)


def as_player(player: PlayerLike) -> Player:
    if isinstance(player, str):
        return Player.named(player)
    if isinstance(player, Player):
        return player
    if isinstance(player, type) or not callable(player):
        raise wrong_type("a player", "a name, an instance of Player or a function", player)
    return FunctionPlayer(player)
