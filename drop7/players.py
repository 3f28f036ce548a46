"""The side that chooses the column."""

from __future__ import annotations

from drop7 import _backend
from drop7._checks import known_name, valid_seed, wrong_type
from drop7.position import Position, require_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import TypeAlias

    PlayerLike: TypeAlias = "Player | str | Callable[[Position], int]"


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


class CorePlayer(Player):
    """A player that the core knows by name, and can play whole games with."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return f"Player.named({self._name!r})"


class RandomPlayer(CorePlayer):
    """Any open column, drawn from the seed of the last `reset`, or from 0."""

    def __init__(self) -> None:
        super().__init__("random")
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._seed = valid_seed(seed)
        self._choices = 0

    def choose(self, position: Position) -> int:
        require_position(position)._require_disc()
        self._choices += 1
        return _backend.core.choose_column(position._packed, self._name, self._seed, self._choices)


class LookAheadPlayer(CorePlayer):
    """The "greedy" player reads one drop ahead, and the "simple" one two."""

    def choose(self, position: Position) -> int:
        require_position(position)._require_disc()
        return _backend.core.choose_column(position._packed, self._name)

    def column_values(self, position: Position) -> dict[int, int]:
        require_position(position)._require_disc()
        return _backend.core.column_values(position._packed, self._name)


class FunctionPlayer(Player):
    """A plain function, as a player."""

    def __init__(self, function: Callable[[Position], int]) -> None:
        self._function = function

    def choose(self, position: Position) -> int:
        return self._function(position)

    def __repr__(self) -> str:
        return getattr(self._function, "__name__", None) or repr(self._function)


def _expert() -> Player:
    from drop7.expert import ExpertPlayer

    return ExpertPlayer()


PLAYERS: dict[str, Callable[[], Player]] = {
    "random": RandomPlayer,
    "greedy": lambda: LookAheadPlayer("greedy"),
    "simple": lambda: LookAheadPlayer("simple"),
    "expert": _expert,
}


def as_player(player: PlayerLike) -> Player:
    if isinstance(player, str):
        return Player.named(player)
    if isinstance(player, Player):
        return player
    if isinstance(player, type) or not callable(player):
        raise wrong_type("a player", "a name, an instance of Player or a function", player)
    return FunctionPlayer(player)
