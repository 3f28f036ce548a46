"""One player against one dealer over a range of seeds: the piece of work that a worker gets."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drop7 import _backend
from drop7._cancel import raise_if_cancelled
from drop7._referee import Moment, Referee
from drop7.dealers import Dealer
from drop7.errors import Drop7Error, SearchLimitError
from drop7.players import CorePlayer, Player
from drop7.position import Position


class Endings(NamedTuple):
    """How each game of a range ended."""

    levels: NDArray[np.int64]
    scores: NDArray[np.int64]
    drops: NDArray[np.int64]
    truncated: NDArray[np.bool_]

    @staticmethod
    def empty(games: int) -> Endings:
        levels, scores, drops = (np.empty(games, np.int64) for _ in range(3))
        return Endings(levels, scores, drops, np.empty(games, np.bool_))


@dataclass(frozen=True)
class Match:
    player: Player
    dealer: Dealer
    start: Position
    max_drops: int

    @property
    def least_games(self) -> int:
        """The fewest games that are worth handing to a worker at once."""
        packed = self.dealer._drop7_packed()
        if packed is None or not isinstance(self.player, CorePlayer):
            return 1
        return 8192 if self.player._name == "random" == self.dealer._drop7_name() else 32

    def play(self, seeds: range) -> Endings:
        endings = Endings.empty(len(seeds))
        packed = self.dealer._drop7_packed()
        if packed and isinstance(self.player, CorePlayer):
            # If a search passes its limit, the loop below meets it again and can say where.
            with suppress(SearchLimitError):
                _backend.core.play_games(
                    self.start._packed,
                    packed,
                    self.player._name,
                    seeds.start,
                    self.max_drops,
                    *endings[:3],
                    endings.truncated.view(np.uint8),
                )
                return endings
        for index, seed in enumerate(seeds):
            end = self._play_game(seed)
            endings.levels[index] = end.position.level
            endings.scores[index] = end.score
            endings.drops[index] = end.drops
            endings.truncated[index] = end.truncated or not end.over
        return endings

    def _play_game(self, seed: int) -> Moment:
        referee = Referee(self.dealer, seed, self.start, self.max_drops)
        now = referee.undealt_start()
        try:
            self.player.reset(_backend.core.seed_for_player(seed))
            now = referee.deal(now)
            while not now.over and now.drops < self.max_drops:
                raise_if_cancelled()
                now = referee.after(now, self.player.choose(now.position))
        except (Exception, SystemExit) as error:
            kind = SearchLimitError if isinstance(error, SearchLimitError) else Drop7Error
            cause = error if isinstance(error, Drop7Error) else f"{type(error).__name__}: {error}"
            raise kind(
                f"{cause} (in the game with seed {seed}, at drop {now.drops + 1}, "
                f"in {now.position!r})"
            ) from error
        return now
