"""Shows that a game's cost grows in step with its length, and that turns leak no memory.

    python benchmarks/scaling.py [--longest DROPS] [--turns TURNS]

It prints two tables. The longest game of a million drops needs about 3 GB of memory.
"""

import argparse
import gc
import resource
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from drop7 import Dealer, Game, Player, Rules, ScriptedDealer, backend

ONE_LONG_LEVEL = Rules(first_drops=1_000_000, least_drops=1_000_000)
UNDOS = 1000


class OwnDealer(Dealer):
    """Random, but asked through Python as any subclass is."""


def one_long_level(drops):
    return Game("random", rules=ONE_LONG_LEVEL, seed=0)


def all_sevens(drops):
    """Rows rise and grays open, and still the simple player never loses."""
    script = ScriptedDealer([7] * drops, [[7] * 7] * (drops // 5 + 1))
    return Game(script, rules="hardcore", seed=0)


def timed(job):
    gc.collect()
    start = time.process_time()
    job()
    return (time.process_time() - start) * 1e6


def costs(game, drops, path):
    """Microseconds a drop to play, save and load a game, and microseconds an undo."""
    player = Player.named("simple")

    def play():
        for _ in range(drops):
            game.drop(player.choose(game.position))

    def load():
        assert Game.load(path).score == game.score

    def undo():
        for _ in range(UNDOS):
            game.undo()

    whole = [timed(job) / drops for job in (play, lambda: game.save(path), load)]
    return [*whole, timed(undo) / UNDOS]


def print_costs(longest):
    print("| game | drops | play, µs a drop | save | load | µs an undo | file, MB |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        costs(all_sevens(UNDOS), UNDOS, path)  # the first save imports its modules
        for new_game in (one_long_level, all_sevens):
            name, drops = new_game.__name__.replace("_", " "), UNDOS
            while drops <= longest:
                cells = " | ".join(f"{cost:.1f}" for cost in costs(new_game(drops), drops, path))
                size = path.stat().st_size / 1e6
                print(f"| {name} | {drops:,} | {cells} | {size:.2f} |", flush=True)
                drops *= 10


def endless_turns():
    """Short games of every kind, whose turns are told, taken back, saved and loaded."""
    player = Player.named("greedy")
    dealers = cycle(["random", "half-evil", OwnDealer(), "evil"])
    for seed, rules in enumerate(cycle(["standard", "hardcore", "normal"])):
        game = Game(next(dealers), rules=rules, seed=seed)
        while not game.over:
            yield game.drop(player.choose(game.position)).events
        game.undo()
        if seed % 25 == 0:
            Game.loads(game.dumps())


def print_memory(total):
    print("| turns | Python's memory blocks | peak memory, MB |\n|---|---|---|")
    turns, step = endless_turns(), total // 4
    for played in range(step, total + 1, step):
        for _ in islice(turns, step):
            pass
        gc.collect()  # what is left still includes the game in progress, a few thousand blocks
        unit = 1 if sys.platform == "darwin" else 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
        print(f"| {played:,} | {sys.getallocatedblocks():,} | {peak:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--longest", type=int, default=1_000_000, metavar="DROPS")
    parser.add_argument("--turns", type=int, default=1_000_000)
    options = parser.parse_args()
    print(f"backend {backend()}, Python {sys.version.split()[0]}, CPU time\n")
    print_memory(options.turns)  # first, since a long game raises the peak for good
    print()
    print_costs(options.longest)


if __name__ == "__main__":
    main()
