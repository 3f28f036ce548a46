"""Prints the strength of the expert and the nemesis: python benchmarks/strength.py

It takes about two and a half hours of one core. No game here was played in training or tuning.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator

from unit import unit_seconds

from drop7 import Evaluation, ExpertPlayer, Game, NemesisDealer, Player, evaluate
from drop7.estimates import share_of
from drop7.expert import DEFAULT_DEPTH

FIRST_SEED = 8_000_000
PUBLISHED = {1: "328,039", DEFAULT_DEPTH: "535,153"}  # by drop7-bench's best player
GAMES = {1: 20_000, 2: 1000, 3: 300, DEFAULT_DEPTH: 2000}
GAMES_AGAINST = {"random": 200, "half-evil": 400, "evil": 300}

Row = tuple[str, int, str, str]  # what, games, measured, published


def play(player: Player | str, dealer: str, rules: str, games: int) -> Evaluation:
    return evaluate(player, dealer, rules=rules, games=games, first_seed=FIRST_SEED)


def cost(seconds: float) -> str:
    return f"{seconds / unit_seconds():,.0f} units, {seconds * 1e3:.2g} ms"


def hardcore_rows(share: float) -> Iterator[Row]:
    for depth, games in GAMES.items():
        began = time.process_time()
        result = play(ExpertPlayer(depth), "random", "hardcore", max(2, int(games * share)))
        seconds = (time.process_time() - began) / result.drops.sum()
        what = f"`hardcore`, depth {depth}, mean score"
        yield what, result.games, f"{result.mean_score:,.0f}", PUBLISHED.get(depth, "")
        yield "its mean drops", result.games, f"{result.mean_drops:.1f}", ""
        yield "its time a drop", result.games, cost(seconds), ""


def standard_rows(share: float) -> Iterator[Row]:
    for dealer, games in GAMES_AGAINST.items():
        result = play("expert", dealer, "standard", max(2, int(games * share)))
        what = f"`standard`, mean level against `{dealer}`"
        yield what, result.games, f"{result.mean_level:.2f}", ""


def nemesis_rows(share: float) -> Iterator[Row]:
    for player, games in [("simple", 5000), ("expert", 150)]:
        result = play(player, "nemesis", "standard", max(2, int(games * share)))
        ended = share_of(int((result.levels <= 7).sum()), result.games)
        measured = f"{ended.value:.1%} ({ended.low:.1%} to {ended.high:.1%})"
        yield f"`nemesis` ends `{player}` by level 7", result.games, measured, ""

    dealer, player, games = TimedNemesis(), Player.named("simple"), max(2, int(1000 * share))
    stories = set()
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game, story = Game(dealer, seed=seed), []
        while not game.over:
            story.append(game.position)
            game.drop(player.choose(game.position))
        stories.add(tuple(story))
    yield "distinct games of `simple` against it", games, f"{len(stories):,}", ""
    yield "its time a decision", games, cost(dealer.seconds / dealer.decisions), ""


class TimedNemesis(NemesisDealer):
    seconds, decisions = 0.0, 0

    def deal(self, *arguments) -> int:
        return self._timed(super().deal, arguments)

    def reveal(self, *arguments) -> int:
        return self._timed(super().reveal, arguments)

    def _timed(self, decide, arguments) -> int:
        began = time.process_time()
        choice = decide(*arguments)
        self.seconds += time.process_time() - began
        self.decisions += 1
        return choice


PARTS = {"hardcore": hardcore_rows, "standard": standard_rows, "nemesis": nemesis_rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="just these rows")
    parser.add_argument("--share", type=float, default=1, help="of the games, such as 0.01")
    arguments = parser.parse_args()
    print("| | games | measured, with 95% intervals | published |\n|---|---|---|---|")
    for part in arguments.only:
        for what, games, *figures in PARTS[part](arguments.share):
            print(f"| {what} | {games:,} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
