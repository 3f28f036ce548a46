"""One player against one dealer over a range of seeds: the piece of work that a worker gets."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drop7._base import backend
from drop7._base.cancel import raise_if_cancelled
from drop7._movers.descriptions import describe
from drop7._playing.referee import Referee
from drop7._playing.state import GameState
from drop7.dealers import Dealer
from drop7.errors import Drop7Error, SearchLimitError
from drop7.players import Player, compiled_style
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
        dealer, style = describe(self.dealer).compiled, compiled_style(self.player)
        if not (dealer and style):
            return 1
        return 8192 if style == "random" and dealer.is_fair else 32

    def play(self, seeds: range) -> Endings:
        endings = Endings.empty(len(seeds))
        dealer, style = describe(self.dealer).compiled, compiled_style(self.player)
        if dealer and style:
            # If a search passes its limit, the loop below meets it again and can say where.
            with suppress(SearchLimitError):
                backend.core.play_games(
                    self.start,
                    dealer,
                    style,
                    seeds.start,
                    self.max_drops,
                    endings.levels,
                    endings.scores,
                    endings.drops,
                    endings.truncated.view(np.uint8),
                )
                return endings
        for index, seed in enumerate(seeds):
            end = deque(self.play_game(seed), maxlen=1).pop()
            endings.levels[index] = end.position.level
            endings.scores[index] = end.score
            endings.drops[index] = end.drops
            endings.truncated[index] = end.truncated or not end.over
        return endings

    def play_game(self, seed: int) -> Iterator[GameState]:
        """Each state of one game, from the first deal on. An error says where it struck."""
        referee = Referee(self.dealer, seed, self.start, self.max_drops)
        now = GameState.at(self.start)
        try:
            self.player.reset(backend.core.seed_for_player(seed))
            yield (now := referee.first_state())
            while not now.over and now.drops < self.max_drops:
                raise_if_cancelled()
                yield (now := referee.after(now, self.player.choose(now.position)))
        except (Exception, SystemExit) as error:
            kind = SearchLimitError if isinstance(error, SearchLimitError) else Drop7Error
            cause = error if isinstance(error, Drop7Error) else f"{type(error).__name__}: {error}"
            raise kind(
                f"{cause} (in the game with seed {seed}, at drop {now.drops + 1}, "
                f"in {now.position!r})"
            ) from error
