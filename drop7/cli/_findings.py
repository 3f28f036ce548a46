"""What `drop7 analyze` found, for people: its JSON as text, with columns from 1 to 7."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any

from drop7 import Position
from drop7._show.words import count, disc_name, value_text


def print_position(findings: dict[str, Any]) -> None:
    position = Position.from_dict(findings["position"])
    print(f"{position.rules.name or 'custom'} rules, {_clock(position)}\n")

    worst = findings["evil_discs"]
    discs = [f"{'disc':>4}{'best column':>13}{'value':>10}"]
    for row in findings["discs"]:
        discs.append(
            f"{disc_name(row['disc']):>4}{row['column'] + 1:>13}{value_text(row['value']):>10}"
            + "  worst" * (row["disc"] in worst)
        )
    _print_beside(position, discs)
    *others, last = map(disc_name, worst)
    dealt = f"{', '.join(others)} or {last}, drawn from its seed" if others else last
    print(f"\nThe evil dealer would deal a {dealt}.")

    if position.disc:
        print(f"\nWith a {disc_name(position.disc)} in hand:\n")
        _print_players(findings["players"])


def print_game(findings: dict[str, Any]) -> None:
    state = "over" if findings["over"] else "unfinished"
    print(
        f"The game is {state} at level {findings['level']:,}, with "
        f"{count(findings['score'], 'point')} after {count(findings['drops'], 'drop')}."
    )
    if findings["drops"]:
        print(f"The expert finds nothing better for {findings['best_drops']:,} of them.")
    if findings["costliest"]:
        print("These cost the most, in the drops that it expects to last:")
    for mistake in findings["costliest"]:
        position = Position.from_dict(mistake["position"])
        assert position.disc
        print()
        _print_beside(
            position,
            [
                f"Drop {mistake['drop']:,} cost {mistake['cost']:.2f}",
                _clock(position),
                "",
                f"The {disc_name(position.disc)} went in column {mistake['column'] + 1}.",
                f"Column {mistake['better_column'] + 1} was better.",
            ],
        )


def _print_players(players: dict[str, Any]) -> None:
    print(f"{'column':>6}{'simple':>12}  {'expert':>12}")
    for column in range(7):
        cells = (
            f"{'full' if (value := view['values'][column]) is None else value_text(value):>12}"
            + (" *" if column == view["column"] else "  ")
            for view in players.values()
        )
        print(f"{column + 1:>6}{''.join(cells)}".rstrip())
    print("\n* is its choice. The simple player counts in points, and the expert in drops")
    print("that it expects to last.")


def _clock(position: Position) -> str:
    return f"level {position.level:,}, {count(position.drops_left, 'drop')} until the rise"


def _print_beside(position: Position, lines: list[str]) -> None:
    board = ["1 2 3 4 5 6 7", "-" * 13, *str(position.board).splitlines()]
    for left, right in zip_longest(board, lines, fillvalue=""):
        print(f"{left:<18}{right}".rstrip())
