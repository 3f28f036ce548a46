"""The same work as in workloads.py, done by drop7.reference where its enumeration finishes."""

from __future__ import annotations

from contextlib import suppress
from time import perf_counter

from workloads import best_time, played_positions

from drop7 import SearchLimitError, reference

DEALER = reference.Dealer(limit=2000)


def random_drop() -> float:
    def play() -> int:
        drops = 0
        for seed in range(50):
            game = reference.Game(reference.Dealer(malice=0), seed, reference.HARDCORE)
            while not game.position.over:
                drop = len(game.turns) + 1
                game.drop(reference.random_column(game.position, game.player_seed, drop))
            drops += len(game.turns)
        return drops

    return best_time(play, 2) / play()


def evil_game() -> float | None:
    """The first game that it can finish."""
    for seed in range(10):
        with suppress(SearchLimitError):
            start, game = perf_counter(), reference.Game(DEALER, seed)
            while not game.position.over:
                game.drop(reference.best_column(reference.simple_values(game.position)))
            return perf_counter() - start
    return None


def disc_values() -> float:
    """The mean over the positions that it can finish, which are the easier ones."""
    times = []
    for position in played_positions(2):
        plain = reference.Position(position.board.code, None, position.drops_left, position.level)
        with suppress(SearchLimitError):
            times.append(best_time(lambda plain=plain: DEALER.disc_values(plain), 1))
    return sum(times) / len(times)
