"""The results of `drop7 bench`, as tables for people and as JSON and CSV for programs."""

from __future__ import annotations

import csv
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from drop7._show.words import count, printable
from drop7.estimates import Estimate
from drop7.results import Evaluation


@dataclass(frozen=True)
class Row:
    result: Evaluation
    dealer: str
    rival: Row | None  # the first player's row against the same dealer

    @property
    def player(self) -> str:
        return self.result.player


def write_csv(rows: list[Row], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("player,dealer,rules,seed,level,score,drops,truncated\r\n")
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        for row in rows:
            result = row.result
            names = _as_text(row.player), _as_text(row.dealer), _rules(result)
            numbers = result.seeds, result.levels, result.scores, result.drops, result.truncated
            writer.writerows((*names, *map(int, game)) for game in zip(*numbers, strict=True))


def _as_text(name: str) -> str:
    """A name that no spreadsheet will take for a formula, a number or a date."""
    name = printable(name)
    return f"'{name}" if name.lstrip().startswith(tuple("=+-@0123456789")) else name


def print_json(rows: list[Row]) -> None:
    print(json.dumps([_plain(row) for row in rows], indent=2))


def print_tables(rows: list[Row]) -> None:
    first = rows[0].result
    compared = [row for row in rows if row.rival]
    who = "" if compared else f"{rows[0].player} player, "
    games = count(first.games, "game")
    _print_table(
        f"{who}{_rules(first)} rules, {games} a row, 95% intervals",
        [_summary(row, named=bool(compared)) for row in rows],
    )
    if compared:
        print()
        _print_table(
            f"difference from {rows[0].player}, paired by seed", [*map(_difference, compared)]
        )
    if cut := sum(int(row.result.truncated.sum()) for row in rows):
        print(f"\n{cut:,} of the games were cut short at {first.max_drops:,} drops.")


def _rules(result: Evaluation) -> str:
    return result.rules.name or "custom"


def _summary(row: Row, named: bool) -> dict[str, str]:
    result = row.result
    cells = {"dealer": row.dealer, "player": row.player} if named else {"dealer": row.dealer}
    return cells | {
        "median level": _between(result.median_level),
        "mean level": _around(result.mean_level, 2),
        "mean score": _around(result.mean_score, 0),
        "goal": str(result.goal or "-"),
        "reach it": "-" if result.goal_share is None else f"{result.goal_share.value:.0%}",
    }


def _difference(row: Row) -> dict[str, str]:
    assert row.rival
    difference = row.result.compare(row.rival.result)
    return {
        "dealer": row.dealer,
        "player": row.player,
        "level": _around(difference.level, 2, "+"),
        "score": _around(difference.score, 0, "+"),
        "drops": _around(difference.drops, 1, "+"),
    }


def _around(mean: Estimate, digits: int, sign: str = "") -> str:
    margin = f" ±{mean.high - mean.value:,.{digits}f}" if math.isfinite(mean.high) else ""
    return f"{mean.value:{sign},.{digits}f}{margin}"


def _between(median: Estimate) -> str:
    interval = f" ({median.low:g}-{median.high:g})" if math.isfinite(median.high) else ""
    return f"{median.value:g}{interval}"


def _print_table(title: str, rows: list[dict[str, str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in rows[0]:
        table.add_column(heading, justify="left" if heading in ("dealer", "player") else "right")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row.values()))
    console = Console(width=1000)  # a narrow terminal wraps the lines, but no figure is cut off
    with console.capture() as screen:  # Rich would exit by itself on a closed pipe
        console.print(Text(printable(title), style="bold"), "", table, sep="\n")
    print(screen.get(), end="")


def _plain(row: Row) -> dict[str, Any]:
    result = row.result
    plain = {
        "player": row.player,
        "dealer": row.dealer,
        "rules": _rules(result),
        "games": result.games,
        "first_seed": int(result.seeds[0]),
        "truncated": int(result.truncated.sum()),
        "goal": result.goal,
        **_figures(
            median_level=result.median_level,
            mean_level=result.mean_level,
            mean_score=result.mean_score,
            mean_drops=result.mean_drops,
            goal_share=result.goal_share,
        ),
    }
    if row.rival:
        difference = result.compare(row.rival.result)
        plain["difference"] = {
            "from": row.rival.player,
            **_figures(level=difference.level, score=difference.score, drops=difference.drops),
        }
    return plain


def _figures(**estimates: Estimate | None) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for name, estimate in estimates.items():
        figures[name] = None if estimate is None else estimate.value
        figures[f"{name}_interval"] = None
        if estimate is not None and math.isfinite(estimate.high):  # JSON has no infinity
            figures[f"{name}_interval"] = [estimate.low, estimate.high]
    return figures
