"""Keeps each game in a file of its own, so that no game ever replaces another."""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from drop7 import Dealer, Drop7Error, Game

RECENT = 50  # the saves that are searched for unfinished games


def games_folder() -> Path:
    return user_data_path("drop7", appauthor=False) / "games"


class Autosave:
    """A game and its file. A new game has no file until its first drop."""

    def __init__(self, game: Game, path: Path | None = None) -> None:
        self.game = game
        self.path = path
        self.trouble = ""  # why the game is not saved where it should be
        self.saved = True  # whether the last drop is in a file at all
        self.movers: dict[int, str] = {}  # who played each drop since it was opened, by index
        self._stamp = self._stamp_on_disk()

    @property
    def mover(self) -> str:
        """Who has played the game: "you", "the bot", both, or "" if that is not known."""
        movers = {self.movers.get(drop, "") for drop in range(len(self.game.history))}
        return "" if "" in movers else " and ".join(sorted(movers, reverse=True))

    @staticmethod
    def load(path: Path, dealer: Dealer | None = None) -> Autosave:
        try:
            return Autosave(Game.load(path, dealer), path)
        except Drop7Error as error:
            raise Drop7Error(f"{path}: {error}") from None

    def write(self) -> None:
        """Save the game, in the temporary folder if need be. A failure is told in `trouble`."""
        if self._stamp != self._stamp_on_disk():
            self.path = None  # another window is playing the same save, and may keep that file
        try:
            self._write(self.path or _new_file(games_folder()))
        except OSError as error:
            failure = f"Cannot save in {self.path or games_folder()}: {error.strerror}."
            try:
                self._write(_new_file(Path(tempfile.gettempdir())))
                self.trouble = f"{failure} The game is in {self.path} instead."
            except OSError:
                self.saved = False
                self.trouble = f"{failure} The game is NOT saved; it will be printed when you quit."

    def _write(self, path: Path) -> None:
        self.game.save(path)
        self.path = path
        self._stamp = self._stamp_on_disk()
        if not self.saved:
            self.saved, self.trouble = True, ""

    def _stamp_on_disk(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat() if self.path else None
        except OSError:
            return None
        return (status.st_mtime_ns, status.st_size) if status else None


@dataclass(frozen=True)
class Damaged:
    """A save that cannot be read. It is left as it is."""

    reason: str


def unfinished_games() -> Iterator[Autosave | Damaged]:
    """The recent games that can go on, and the files that may hold one, latest first."""
    files = [path for path in games_folder().glob("*.json") if path.is_file()]
    for path in sorted(files, key=os.path.getmtime, reverse=True)[:RECENT]:
        try:
            save = Autosave.load(path)
        except (Drop7Error, OSError) as error:
            yield Damaged(str(error))
        else:
            if not save.game.over:
                yield save


def _new_file(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"drop7-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.json"
