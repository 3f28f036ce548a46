"""Play many games and print the levels reached, with 95% confidence intervals."""

from __future__ import annotations

import argparse

from drop7.cli import _report, printable
from drop7.cli._players import PLAYER_HELP, find_player
from drop7.cli._progress import progress_bar
from drop7.dealers import DEALERS, MALICE, Dealer
from drop7.evaluation import evaluate
from drop7.rules import PRESETS

EXAMPLE = "drop7 bench --player greedy simple --dealer evil --games 2000"
DEFAULT_GAMES = 5000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    several = {"nargs": "+", "action": "extend", "metavar": "NAME"}
    add(
        "--player",
        **several,  # type: ignore[arg-type]
        help=f"{PLAYER_HELP}; several are compared with the first (default: simple)",
    )
    add(
        "--dealer",
        **several,  # type: ignore[arg-type]
        help=f"{', '.join(DEALERS)} (default: {' '.join(MALICE)})",
    )
    add("--rules", metavar="NAME", help=f"{', '.join(PRESETS)} (default: standard)")
    add("--games", type=int, metavar="N", help=f"games a row (default: {DEFAULT_GAMES})")
    add("--first-seed", type=int, default=0, metavar="N", help="the first game's (default: 0)")
    add("--workers", type=int, metavar="N", help="threads (default: one a core)")
    add("--json", action="store_true", help="print a list with an object a row")


def run(arguments: argparse.Namespace) -> None:
    players = [(name, find_player(name)) for name in arguments.player or ["simple"]]
    dealers = [(name, Dealer.named(name)) for name in arguments.dealer or MALICE]
    games = DEFAULT_GAMES if arguments.games is None else arguments.games
    rows: list[_report.Row] = []
    for dealer_name, dealer in dealers:
        first = None
        for player_name, player in players:
            with progress_bar(f"{printable(player_name)} against {dealer_name}", games) as progress:
                result = evaluate(
                    player,
                    dealer,
                    rules=arguments.rules,
                    games=games,
                    first_seed=arguments.first_seed,
                    workers=arguments.workers,
                    progress=progress,
                )
            rows.append(_report.Row(player_name, dealer_name, result, first))
            first = first or rows[-1]
    (_report.print_json if arguments.json else _report.print_tables)(rows)
