"""Players for the tests to load by name or to send to other processes."""

import os
import signal
from pathlib import Path

from drop7 import Player


def leftmost(position):
    return position.columns[0]


def full_column(position):
    return 0


def raises_at_level_3(position):
    if position.level == 3:
        raise KeyError("no plan")
    return position.columns[-1 if position.drops_left % 2 else 0]


def chatty(position):
    print("bestmove 6")
    return position.columns[0]


def chatty_from_c(position):
    os.write(1, b"bestmove 6\n")
    return chatty(position)


class Wanderer(Player):
    """Has state, so a game shared with another thread or not reset would go differently."""

    def reset(self, seed):
        self.step = seed

    def choose(self, position):
        self.step += position.disc
        return position.columns[self.step % len(position.columns)]


class Saboteur(Wanderer):
    """Kills the process that it runs in, once: in the game with this player's seed."""

    def __init__(self, fatal_seed, evidence):
        self.fatal_seed, self.evidence = fatal_seed, Path(evidence)

    def reset(self, seed):
        if seed == self.fatal_seed and not self.evidence.exists():
            self.evidence.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        super().reset(seed)
