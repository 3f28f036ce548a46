"""Play in the terminal. Press ? there for the rules and the keys. Every drop is saved."""

from __future__ import annotations

import argparse
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from drop7 import Drop7Error, Game
from drop7._base.extras import require_extra
from drop7._show.words import printable, progress, title
from drop7.cli._players import PLAYER_HELP, find_player
from drop7.dealers import DEALERS
from drop7.rules import PRESETS

if TYPE_CHECKING:
    from drop7.terminal.autosave import Autosave

EXAMPLE = "drop7 play --dealer evil"

_LATEST = ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--dealer", metavar="NAME", help=f"skip the menu and play {', '.join(DEALERS)}")
    add("--rules", metavar="NAME", help=f"{', '.join(PRESETS)} (default: standard)")
    add("--seed", type=int, metavar="N", help="the same seed and drops give the same game")
    add(
        "--resume",
        nargs="?",
        const=_LATEST,
        metavar="FILE",
        help="go on with a save, in that file (default: the latest unfinished game)",
    )
    add(
        "--watch",
        nargs="?",
        const="expert",
        metavar="PLAYER",
        help=f"watch a bot: {PLAYER_HELP} (default: expert)",
    )


def run(arguments: argparse.Namespace) -> int | None:
    require_extra("play", "textual", "platformdirs")
    from drop7.terminal.app import Drop7App

    rules = arguments.rules or "standard"
    Game("random", rules=rules, seed=arguments.seed)  # refuses bad ones before the menu opens
    bot = find_player(arguments.watch) if arguments.watch else None
    app = Drop7App(_first_game(arguments), rules=rules, seed=arguments.seed, bot=bot)
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise Drop7Error("play needs a terminal; a program can play through drop7 engine")
    app.run()
    for save in app.played:
        if save.trouble:
            print(f"drop7: {printable(save.trouble)}", file=sys.stderr)
        if not save.saved:
            print(save.game.dumps(), end="")
    if app.played:
        _say_goodbye(app.played[-1])
    return app.return_code


def _first_game(arguments: argparse.Namespace) -> Autosave | None:
    from drop7.terminal.autosave import Autosave, Damaged, games_folder, unfinished_games

    if arguments.resume is None:
        if arguments.dealer is None:
            return None
        return Autosave(Game(arguments.dealer, rules=arguments.rules, seed=arguments.seed))
    for option in ("dealer", "rules", "seed"):
        if getattr(arguments, option) is not None:
            raise Drop7Error(f"--{option} cannot go with --resume: a saved game has its own")
    if arguments.resume != _LATEST:
        return Autosave.load(Path(arguments.resume))
    latest = next(unfinished_games(), None)
    if latest is None:
        raise Drop7Error(f"there is no unfinished game in {games_folder()}")
    if isinstance(latest, Damaged):
        raise Drop7Error(
            f"{latest.reason}; the file is left as it is, and drop7 play lists the other games"
        )
    return latest


def _say_goodbye(save: Autosave) -> None:
    if save.path and save.saved:
        command = "analyze" if save.game.over else "play --resume"
        print(f"{title(save.game).capitalize()}: {progress(save.game)}.")
        print("To see what each drop cost:" if save.game.over else "To go on:")
        print(f"  drop7 {command} {printable(shlex.quote(str(save.path)))}")
