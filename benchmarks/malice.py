"""Sweep the dealer's malice from 0 to 1: chance turning into an opponent.

Prints the levels that the simple player and the expert reach, and draws them.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from matplotlib import rc_context, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import drop7
from drop7 import Evaluation, EvilDealer, evaluate

MALICES = [tenths / 10 for tenths in range(11)]
LANDMARKS = {0.0: "random", 0.5: "half-evil", 1.0: "evil"}
STYLES = [("#0072b2", "o", -14), ("#d5352b", "s", 7)]  # color, marker, points up to its figures
PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "malice.svg"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--games", type=int, default=5000, help="the simple player's games at each malice")
    add("--expert-games", type=int, default=300, help="the expert's games at each malice")
    add("--depth", type=int, default=2, help="the drops that the expert reads ahead")
    add("--output", type=Path, default=PICTURE, help="the picture (default: the manual's)")
    options = parser.parse_args()

    players = {
        "simple player": (drop7.Player.named("simple"), options.games),
        f"expert, depth {options.depth}": (
            drop7.ExpertPlayer(depth=options.depth),
            options.expert_games,
        ),
    }
    sweeps: dict[str, list[Evaluation]] = {name: [] for name in players}
    print("Standard rules, seeds from 0. Levels reached, with the mean's 95% interval.")
    print(
        ", ".join(f"{name}: {games:,} games a row" for name, (_, games) in players.items()) + ".\n"
    )
    print("| malice | simple median | simple mean | expert median | expert mean |")
    print("|---|---|---|---|---|")
    for malice in MALICES:
        cells = [f"{malice:.1f}"]
        for name, (player, games) in players.items():
            result = evaluate(player, EvilDealer(malice), games=games)
            sweeps[name].append(result)
            cells += [f"{result.median_level.value:g}", f"{result.mean_level}"]
        print(f"| {' | '.join(cells)} |", flush=True)
    draw(sweeps, options.output)


def draw(sweeps: dict[str, list[Evaluation]], path: Path) -> None:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for (name, results), style in zip(sweeps.items(), STYLES, strict=True):
        draw_sweep(axes, name, results, *style)
    axes.set_title("Chance turning into an opponent", loc="left", weight="bold")
    axes.set_xlabel("malice: the chance that each disc and each hidden number is the evil choice")
    axes.set_ylabel("mean level reached, with its 95% interval")
    axes.set_xticks(MALICES, [f"{malice:g}\n{LANDMARKS.get(malice, '')}" for malice in MALICES])
    axes.set_ylim(0, 1.05 * axes.get_ylim()[1])  # room for the top figure
    axes.yaxis.set_major_locator(ticker.MaxNLocator(integer=True, steps=(1, 2, 5, 10)))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    axes.legend(frameon=False, reverse=True)
    # With a fixed salt and no date, the same games give the same file.
    with rc_context({"svg.hashsalt": "drop7"}):
        figure.savefig(path, metadata={"Date": None})


def draw_sweep(
    axes: Axes, name: str, results: list[Evaluation], color: str, marker: str, lift: int
) -> None:
    means = [result.mean_level for result in results]
    label = f"{name} ({results[0].games:,} games a point)"
    axes.plot(
        MALICES,
        [mean.value for mean in means],
        label=label,
        color=color,
        marker=marker,
        markersize=4,
    )
    lows, highs = [mean.low for mean in means], [mean.high for mean in means]
    axes.fill_between(MALICES, lows, highs, color=color, alpha=0.15, linewidth=0)
    for malice, mean in zip(MALICES, means, strict=True):
        if malice in LANDMARKS:
            beside = {"xytext": (0, lift), "textcoords": "offset points", "ha": "center"}
            axes.annotate(f"{mean.value:.1f}", (malice, mean.value), color=color, **beside)


if __name__ == "__main__":
    main()
