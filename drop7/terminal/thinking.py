"""Searches, bots and dealers run here, off the screen's thread."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock, Thread
from typing import TypeVar

from drop7 import Game, Player

Result = TypeVar("Result")


async def in_background(think: Callable[[], Result]) -> Result:
    """Like `asyncio.to_thread`, whose threads Python would wait for when the player quits."""
    return await asyncio.wrap_future(start(think))


def start(think: Callable[[], Result]) -> Future[Result]:
    answer: Future[Result] = Future()
    answer.set_running_or_notify_cancel()

    def run() -> None:
        try:
            answer.set_result(think())
        except BaseException as error:
            answer.set_exception(error)

    Thread(target=run, daemon=True).start()
    return answer


class Bot:
    """A player that is reset for each game, and is never asked two things at once."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._game: Game | None = None
        self._busy = Lock()  # a choice that is no longer wanted still runs to its end

    async def choose(self, game: Game) -> int:
        position = game.position

        def think() -> int:
            with self._busy:
                if game is not self._game:
                    self._player.reset(game.player_seed)
                    self._game = game
                column = self._player.choose(position)
            position.begin(column)  # refuses a column that cannot be played
            return int(column)

        return await in_background(think)
