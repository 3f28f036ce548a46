"""The text beside the board: the state of the game, and how it ended."""

from __future__ import annotations

from rich.text import Text

from drop7 import Game, Position
from drop7._show.words import count
from drop7.terminal.drawing import GOLD, chip

_MOST_PIPS = 5


def status(level: int, goal: int | None, score: int, position: Position, plain: bool) -> Text:
    disc, drops_left = position.disc, position.drops_left
    if goal is None:
        aim = Text("no goal", "dim")
    else:
        aim = Text(f"goal {goal:,}: won", GOLD) if level >= goal else Text(f"goal {goal:,}")
    urgent = "bold #ff5f5f" if drops_left == 1 else "bold"
    pips = "●" * drops_left if drops_left <= _MOST_PIPS else ""
    rows = {
        "Level": Text.assemble((f"{level:<9,}", "bold"), aim),
        "Score": Text(f"{score:,}", "bold"),
        "Rise in": Text(f"{count(drops_left, 'drop'):<9}{pips}", urgent),
        "In hand": chip(disc, plain) if disc else Text(),
    }
    return Text("\n").join(Text.assemble((f"{name:<9}", "dim"), row) for name, row in rows.items())


def goal_reached(game: Game, mover: str) -> str:
    cheer = "you win! How far can you go?" if mover == "you" else "the goal is reached!"
    return f"Level {game.level:,}: {cheer}"


def ending(game: Game, mover: str) -> Text:
    """`mover` is who played, if that is known."""
    who = mover.capitalize()
    if game.truncated:
        cause = "The dealer has run out."
    elif game.position.drops_left:
        cause = "The board is full."
    else:
        cause = "A full column kept the row from rising."
    if game.goal is None:
        outcome = f"{who or 'The game'} reached level {game.level:,}."
    elif game.won:
        outcome = f"{who or 'The game was'} won, at level {game.level:,}!"
    else:
        outcome = f"{count(game.goal - game.level, 'level')} short of the goal."
    longest = max((len(turn.waves) for turn in game.history), default=0)
    return Text.assemble(
        (outcome, f"bold {GOLD}"),
        f"\n\n{cause}\n\n{count(len(game.history), 'drop')}\n",
        f"Longest chain: {count(longest, 'wave')}\n\n",
        ("n", f"bold {GOLD}"),
        " new game   ",
        ("u", f"bold {GOLD}"),
        " undo",
    )
