"""Plays many games, on threads or on any executor."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from numbers import Integral
from queue import SimpleQueue
from threading import Event
from uuid import uuid4

import numpy as np

from drop7._base.cancel import stop_signal
from drop7._base.checks import integer, seed_range, valid_seed, wrong_type
from drop7._movers.descriptions import identity_of
from drop7._playing.match import Endings, Match
from drop7._playing.referee import starting_position
from drop7.dealers import Dealer, as_dealer
from drop7.errors import Drop7Error
from drop7.players import PlayerLike, as_player, compiled_style
from drop7.position import Position, require_unfinished
from drop7.results import Evaluation
from drop7.rules import MAX_DROPS, Rules

MAX_GAMES = 100_000_000
MAX_WORKERS = 1024
_SHARES_A_WORKER = 100  # enough that all finish together, and that progress moves
_SHARES_AN_EXECUTOR = 128  # fewer, since each carries a pickle of the player
_SHARES_A_REMOTE_WORKER = 4

Shares = Generator[Endings, None, None]

_stop_signals: dict[str, Event] = {}  # by run, for an executor whose workers are our own threads


def evaluate(
    player: PlayerLike,
    dealer: Dealer | str = "evil",
    *,
    rules: Rules | str | None = None,
    games: int = 1000,
    first_seed: int = 0,
    start: Position | None = None,
    max_drops: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Evaluation:
    """Play `games` games, game i with the seed `first_seed + i`, and return how they ended.

    A game is cut short after `max_drops` drops, 1,000,000 at most. `workers` is the number of
    threads, by default one a core; when there are several, each has a deep copy of the player.
    With an `executor`, ranges of seeds go there instead: up to 128, or four for each of `workers`
    if that is more. The results are the same either way.
    `progress` is called in this thread, now and then, with the number of games finished.

    If the player or the dealer raises, so does this: a `Drop7Error` with the seed and position.
    If the executor fails, the `Drop7Error` names the seeds that it could not play.
    """
    start = require_unfinished(starting_position(rules, start))
    if max_drops is None or (isinstance(max_drops, Integral) and int(max_drops) > MAX_DROPS):
        max_drops = MAX_DROPS  # no game is longer
    max_drops = integer("max_drops", max_drops, 1, MAX_DROPS)
    match = Match(as_player(player), as_dealer(dealer), start, max_drops)
    seeds = seed_range(valid_seed(first_seed, "first_seed"), integer("games", games, 1, MAX_GAMES))
    workers = cores() if workers is None else integer("workers", workers, 1, MAX_WORKERS)
    if not isinstance(executor, Executor | None):
        hint = ", such as client.get_executor()" * hasattr(executor, "get_executor")
        raise wrong_type("executor", f"a concurrent.futures.Executor{hint}", executor)
    if not (progress is None or callable(progress)):
        raise wrong_type("progress", "a function of the number of games finished", progress)

    if executor is None:
        shares = _on_threads(match, _split(match, seeds, workers * _SHARES_A_WORKER), workers)
    else:
        most = max(_SHARES_AN_EXECUTOR, workers * _SHARES_A_REMOTE_WORKER)
        shares = _on_executor(match, _split(match, seeds, most), executor)
    endings, done, state_before = Endings.empty(len(seeds)), 0, identity_of(match.dealer)
    with closing(shares):
        for share in shares:
            for whole, part in zip(endings, share, strict=True):
                whole[done : done + len(part)] = part
            done += len(share.levels)
            if progress:
                progress(done)

    seed_array = np.arange(len(seeds), dtype=np.uint64)
    seed_array += np.uint64(seeds.start)
    name = compiled_style(match.player) or repr(match.player)
    for array in (seed_array, *endings):
        array.flags.writeable = False  # sorting one in place would spoil every later comparison
    states = frozenset([state_before, identity_of(match.dealer)])
    return Evaluation(name, match.dealer, start, match.max_drops, seed_array, *endings, states)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _split(match: Match, seeds: range, shares: int) -> list[range]:
    size = max(match.least_games, -(-len(seeds) // shares))
    return [seeds[first : first + size] for first in range(0, len(seeds), size)]


def _with_own_player(match: Match) -> Match:
    try:
        return replace(match, player=deepcopy(match.player))
    except Exception as error:
        raise Drop7Error(
            f"each worker needs its own copy of {match.player!r}, and copying it failed "
            f"({error}); with workers=1 and no executor, it is used as it is"
        ) from error


def _on_threads(match: Match, ranges: list[range], workers: int) -> Shares:
    workers = min(workers, len(ranges))
    if workers == 1:
        yield from map(match.play, ranges)
        return
    idle: SimpleQueue[Match] = SimpleQueue()
    for _ in range(workers):
        idle.put(_with_own_player(match))

    def play(seeds: range) -> Endings:
        own = idle.get()
        try:
            return own.play(seeds)
        finally:
            idle.put(own)

    stop = Event()
    pool = ThreadPoolExecutor(workers, "drop7", stop_signal.set, (stop,))
    try:
        yield from pool.map(play, ranges)
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)  # a player's own code cannot be hurried


def _on_executor(match: Match, ranges: list[range], executor: Executor) -> Shares:
    run = uuid4().hex
    stop = _stop_signals[run] = Event()
    waiting: deque[Future[Endings]] = deque()
    try:
        for seeds in ranges:
            waiting.append(executor.submit(_play_games, match, seeds, run))
        for seeds in ranges:  # noqa: B007, for the message below
            yield waiting[0].result()
            waiting.popleft()
    except Drop7Error:
        raise
    except Exception as error:
        if isinstance(error, BrokenExecutor):
            waiting.clear()  # it is failing them all, and before Python 3.12 a cancel can hang it
        cause = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
        raise Drop7Error(
            f"the executor could not play seeds {seeds[0]} to {seeds[-1]}: {cause} (its processes "
            "must stay alive, and must be able to import and unpickle the player and the dealer)"
        ) from error
    finally:
        stop.set()
        del _stop_signals[run]
        for future in waiting:
            future.cancel()


def _play_games(match: Match, seeds: range, run: str) -> Endings:
    """An executor's task. Dask merges calls that look alike; `run` keeps two runs' apart."""
    token = stop_signal.set(_stop_signals.get(run))
    try:
        return _with_own_player(match).play(seeds)
    finally:
        stop_signal.reset(token)
