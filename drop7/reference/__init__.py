"""Drop7 in plain Python, written to be read.

It shares no logic with the compiled core, and the tests hold the two against each other.
A seed gives the same game in both. Read the modules in this order:

    _rules      the board, a wave, a turn and what it is worth
    _players    the greedy, simple and random players
    _dealers    the random, half-evil and evil dealers, by plain enumeration
    _solver     the exact game over a few drops
    _luck       the numbers that a seed gives
    _game       whole games

A board here is a string of 49 digits, as `drop7.Board.code` gives and `drop7.Board` takes.
To stay short, it trusts the boards, rules and seeds that it is given.
"""

from drop7.reference._dealers import Dealer, Taste
from drop7.reference._game import Game
from drop7.reference._players import (
    best_column,
    greedy_values,
    random_column,
    simple_values,
)
from drop7.reference._rules import (
    HARDCORE,
    LOST,
    NORMAL,
    STANDARD,
    Bonus,
    Landing,
    OpenedGray,
    Position,
    Rise,
    Rules,
    Turn,
    Wave,
    play,
)
from drop7.reference._solver import Solver

__all__ = [
    "HARDCORE",
    "LOST",
    "NORMAL",
    "STANDARD",
    "Bonus",
    "Dealer",
    "Game",
    "Landing",
    "OpenedGray",
    "Position",
    "Rise",
    "Rules",
    "Solver",
    "Taste",
    "Turn",
    "Wave",
    "best_column",
    "greedy_values",
    "play",
    "random_column",
    "simple_values",
]
