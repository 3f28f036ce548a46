"""Sweep the dealer's malice from evil, through chance, to kindness.

Prints the levels that the simple player and the expert reach, and draws them. The malice applies
to the discs, to the reveals, or to both; whatever it leaves out is left to chance.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from matplotlib import rc_context, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from drop7 import Estimate, EvilDealer, ExpertPlayer, Player, evaluate

MALICES = [tenths / 10 for tenths in range(10, -11, -1)]
LANDMARKS = {-1.0: "kind", 0.0: "random", 0.5: "half-evil", 1.0: "evil"}
HIGHEST_LEVEL = 100  # a sweep stops once the mean passes it, since kindness soon ends no game
PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "malice.svg"

Levels = dict[float, Estimate]
"""The mean level at each malice."""


class Line(NamedTuple):
    dealer: Callable[[float], EvilDealer]
    color: str
    marker: str


LINES = {
    "discs alone": Line(lambda malice: EvilDealer(malice, reveal_malice=0), "#0072b2", "^"),
    "reveals alone": Line(lambda malice: EvilDealer(0, reveal_malice=malice), "#d55e00", "s"),
    "both": Line(EvilDealer, "#222222", "o"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--games", type=int, default=1000, help="the simple player's games at each point")
    add("--expert-games", type=int, default=100, help="the expert's games at each point")
    add("--depth", type=int, default=1, help="the drops that the expert reads ahead")
    add("--output", type=Path, default=PICTURE, help="the picture (default: the manual's)")
    options = parser.parse_args()

    players = {
        "the simple player": (Player.named("simple"), options.games),
        f"the expert at depth {options.depth}": (
            ExpertPlayer(depth=options.depth),
            options.expert_games,
        ),
    }
    print("Standard rules, seeds from 0. The mean level, with its 95% interval.")
    panels = {}
    for name, (player, games) in players.items():
        title = f"{name}, {games:,} games a point"
        panels[title] = {label: sweep(player, line.dealer, games) for label, line in LINES.items()}
        print_table(title, panels[title])
    draw(panels, options.output)


def sweep(player: Player, dealer: Callable[[float], EvilDealer], games: int) -> Levels:
    levels = {}
    for malice in MALICES:
        levels[malice] = evaluate(player, dealer(malice), games=games).mean_level
        if levels[malice].value > HIGHEST_LEVEL:
            break
    return levels


def print_table(title: str, sweeps: dict[str, Levels]) -> None:
    print(f"\n{title}\n\n| malice | {' | '.join(sweeps)} |\n|---|{'---|' * len(sweeps)}")
    for malice in MALICES:
        cells = [str(levels.get(malice, "")) for levels in sweeps.values()]
        print(f"| {malice:.1f} | {' | '.join(cells)} |", flush=True)


def draw(panels: dict[str, dict[str, Levels]], path: Path) -> None:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    figure.suptitle("From a friend, through chance, to an opponent", weight="bold")
    figure.supxlabel("malice: the chance of the evil choice or, below 0, of the kind one", size=10)
    row = figure.subplots(1, len(panels), sharey=True)
    for axes, (title, sweeps) in zip(row, panels.items(), strict=True):
        for label, levels in sweeps.items():
            draw_sweep(axes, label, levels)
        axes.set_title(title, size=10)
        ticks = [-1, -0.5, 0, 0.5, 1]
        axes.set_xticks(ticks, [f"{malice:g}\n{LANDMARKS.get(malice, '')}" for malice in ticks])
        axes.set(yscale="log", xlim=(-1.1, 1.1), ylim=(5, 5 * HIGHEST_LEVEL))
        axes.yaxis.set(
            major_locator=ticker.LogLocator(subs=(1, 2, 5)),
            major_formatter="{x:g}",
            minor_locator=ticker.NullLocator(),
        )
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    row[0].set_ylabel("mean level reached, with its 95% interval")
    row[0].legend(title="malice in", frameon=False, reverse=True)
    # With a fixed salt and no date, the same games give the same file.
    with rc_context({"svg.hashsalt": "drop7"}):
        figure.savefig(path, metadata={"Date": None})


def draw_sweep(axes: Axes, label: str, levels: Levels) -> None:
    _, color, marker = LINES[label]
    malices, means = list(levels), levels.values()
    values = [mean.value for mean in means]
    axes.plot(malices, values, label=label, color=color, marker=marker, markersize=3)
    lows, highs = [mean.low for mean in means], [mean.high for mean in means]
    axes.fill_between(malices, lows, highs, color=color, alpha=0.15, linewidth=0)
    if label == "both":
        for malice in sorted(levels.keys() & LANDMARKS):
            below = {"xytext": (-7, -16), "textcoords": "offset points", "ha": "center"}
            axes.annotate(f"{levels[malice].value:.1f}", (malice, levels[malice].value), **below)


if __name__ == "__main__":
    main()
