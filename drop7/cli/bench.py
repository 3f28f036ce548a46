"""Play many games and print the levels reached, with 95% confidence intervals."""

from __future__ import annotations

import argparse
import math
import os
import sys
from contextlib import AbstractContextManager, ExitStack, redirect_stdout
from dataclasses import replace
from pathlib import Path

from drop7._show.plots import check_plot_path, save_survival_plot
from drop7._show.words import printable
from drop7.cli import _report
from drop7.cli._cluster import dask_executor
from drop7.cli._d7p import DEFAULT_RULES, expressible_rules
from drop7.cli._outside_bot import outside_bot
from drop7.cli._players import PLAYER_HELP, find_dealer, find_player
from drop7.cli._progress import progress_bar
from drop7.cli._rules import RULES_HELP, find_rules
from drop7.dealers import DEALERS, MALICE
from drop7.errors import Drop7Error
from drop7.evaluation import evaluate
from drop7.expert import DEFAULT_DEPTH, ExpertPlayer
from drop7.players import Player
from drop7.results import survival_of

EXAMPLE = "drop7 bench --player greedy simple --dealer evil --games 2000"
DEFAULT_GAMES = 5000
EXPERT_GAMES = {1: 3000, 2: 400, 3: 60, 4: 24, 5: 12, 6: 6}  # by depth: what takes about a minute
FEWEST_GAMES = 2
DEFAULT_TIMEOUT = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    several = {"nargs": "+", "action": "extend", "metavar": "NAME"}
    add(
        "--player",
        **several,  # type: ignore[arg-type]
        help=f"{PLAYER_HELP}; several are compared with the first (default: simple)",
    )
    add(
        "--engine",
        action="append",
        default=[],
        metavar="COMMAND",
        help="a program that speaks D7P, as one more player; quote it with its arguments",
    )
    add(
        "--dealer",
        **several,  # type: ignore[arg-type]
        help=f"{', '.join(DEALERS)}, or your own as module:Class (default: {' '.join(MALICE)})",
    )
    add(
        "--rules",
        metavar="NAME",
        help=f"{RULES_HELP} (default: standard, or {DEFAULT_RULES} with --engine)",
    )
    add(
        "--depth",
        type=int,
        metavar="N",
        help="drops that the expert reads ahead; at 8, even two games take minutes",
    )
    add("--weights", type=Path, metavar="FILE", help="the expert's net, from drop7 train")
    add(
        "--games",
        type=int,
        metavar="N",
        help=f"games a row (default: {DEFAULT_GAMES}, or for the expert what takes about a minute)",
    )
    add("--first-seed", type=int, default=0, metavar="N", help="the first game's (default: 0)")
    add("--workers", type=int, metavar="N", help="threads (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="play the games on this Dask cluster")
    add(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"the wait for an engine's answer, or to reach a cluster (default: {DEFAULT_TIMEOUT})",
    )
    add("--json", action="store_true", help="print a list with an object a row")
    add("--csv", type=Path, metavar="FILE", help="also write a row a game")
    add("--plot", type=Path, metavar="FILE", help="also draw the share of games alive by level")


def run(arguments: argparse.Namespace) -> None:
    dealers = [(name, find_dealer(name)) for name in arguments.dealer or MALICE]
    _check_options(arguments)
    if arguments.engine:
        rules = expressible_rules(arguments.rules)
    else:
        rules = find_rules("standard" if arguments.rules is None else arguments.rules)
    rows: list[_report.Row] = []
    with ExitStack() as running:
        players = _players(arguments, running)
        games = _default_games(players) if arguments.games is None else arguments.games
        executor = None
        if arguments.scheduler is not None:
            executor = running.enter_context(dask_executor(arguments.scheduler, arguments.timeout))
        for dealer_name, dealer in dealers:
            first = None
            for player_name, player in players:
                label = f"{printable(player_name)} against {printable(dealer_name)}"
                with progress_bar(label, games) as progress, _prints_aside():
                    result = evaluate(
                        player,
                        dealer,
                        rules=rules,
                        games=games,
                        first_seed=arguments.first_seed,
                        workers=arguments.workers,
                        executor=executor,
                        progress=progress,
                    )
                rows.append(_report.Row(replace(result, player=player_name), dealer_name, first))
                first = first or rows[-1]
    _report_on(rows, arguments)


def _check_options(arguments: argparse.Namespace) -> None:
    """Refuse now what would otherwise fail only after the games."""
    if not 0 < arguments.timeout < math.inf:
        raise Drop7Error(f"--timeout must be a number of seconds above 0, not {arguments.timeout}")
    if arguments.engine and arguments.scheduler is not None:
        raise Drop7Error("an --engine runs on this machine, so it cannot go to a --scheduler")
    if (arguments.depth, arguments.weights) != (None, None) and "expert" not in (
        arguments.player or ()
    ):
        raise Drop7Error("--depth and --weights are for --player expert")
    if arguments.plot is not None:
        check_plot_path(arguments.plot)
    for path in filter(None, (arguments.csv, arguments.plot)):
        is_new = not os.path.lexists(path)
        if not path.is_fifo():  # its reader would take the first close for the end
            path.open("a").close()
        if is_new:
            path.unlink()


def _players(arguments: argparse.Namespace, running: ExitStack) -> list[tuple[str, Player]]:
    names = arguments.player or ([] if arguments.engine else ["simple"])
    with _prints_aside():
        players = [(name, _player(name, arguments)) for name in names]
    for command in arguments.engine:
        bot = running.enter_context(outside_bot(command, arguments.timeout))
        players.append((command if bot.name in dict(players) else bot.name, bot))
    return players


def _player(name: str, arguments: argparse.Namespace) -> Player:
    if name != "expert":
        return find_player(name)
    depth = DEFAULT_DEPTH if arguments.depth is None else arguments.depth
    return ExpertPlayer(depth, arguments.weights)


def _default_games(players: list[tuple[str, Player]]) -> int:
    depths = [player.depth for _, player in players if isinstance(player, ExpertPlayer)]
    return EXPERT_GAMES.get(max(depths), FEWEST_GAMES) if depths else DEFAULT_GAMES


def _prints_aside() -> AbstractContextManager[object]:
    """Keeps what a player prints out of the results."""
    return redirect_stdout(sys.stderr)


def _report_on(rows: list[_report.Row], arguments: argparse.Namespace) -> None:
    try:
        if arguments.csv:
            _report.write_csv(rows, arguments.csv)
        if arguments.plot:
            save_survival_plot([survival_of(row.result) for row in rows], arguments.plot)
    finally:  # a full disk does not cost the table, nor a closed pipe the files
        (_report.print_json if arguments.json else _report.print_tables)(rows)
