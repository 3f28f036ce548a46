"""`drop7 bench`: its tables and files say what `evaluate` found."""

import csv
import json
import re
import sys
from pathlib import Path

import bots
import pytest
from commands import BOTS, output, refusal

from drop7 import evaluate
from drop7.cli import bench, main

SMALL = ("bench", "--games", 30, "--dealer", "evil")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("in_this_folder", None)


def cells(table, first):
    return [re.split(r"\s{2,}", line) for line in table.splitlines() if line.startswith(first)]


def test_the_table_has_a_row_a_dealer(capsys):
    table = output(capsys, "bench", "--games", 40)
    assert table.startswith("simple player, standard rules, 40 games a row, 95% intervals\n")
    for dealer, goal in [("random", 12), ("half-evil", 10), ("evil", 9)]:
        run = evaluate("simple", dealer, games=40)
        [(_, median, level, score, shown_goal, share)] = cells(table, dealer)
        assert float(median.split()[0]) == run.median_level.value
        assert level.startswith(f"{run.levels.mean():.2f} ±")
        assert score.startswith(f"{run.scores.mean():,.0f} ±")
        assert (shown_goal, share) == (str(goal), f"{(run.levels >= goal).mean():.0%}")


def test_json_follows_every_option(capsys):
    options = "--player", "greedy", "--rules", "normal", "--first-seed", 9, "--workers", 3
    [row] = json.loads(output(capsys, *SMALL, *options, "--json"))
    run = evaluate("greedy", "evil", rules="normal", games=30, first_seed=9)
    expected = {"player": "greedy", "dealer": "evil", "rules": "normal", "games": 30}
    assert row.items() >= (expected | {"first_seed": 9, "goal": None, "goal_share": None}).items()
    assert row["mean_score"] == run.scores.mean()
    assert row["mean_drops_interval"] == [run.mean_drops.low, run.mean_drops.high]


def test_one_game_has_no_interval(capsys):
    assert not re.search("inf|nan|±", output(capsys, *SMALL, "--games", 1))
    [row] = json.loads(output(capsys, *SMALL, "--games", 1, "--json"), parse_constant=pytest.fail)
    assert row["mean_level_interval"] is None


def test_later_players_are_compared_with_the_first(capsys):
    words = *SMALL, "--player", "greedy", "simple", "--player", "random"
    first, *later = json.loads(output(capsys, *words, "--json"))
    differences = cells(output(capsys, *words).split("difference from greedy")[1], "evil")
    assert "difference" not in first
    for name, row, shown in zip(["simple", "random"], later, differences, strict=True):
        level = evaluate(name, games=30).compare(evaluate("greedy", games=30)).level
        assert row["difference"]["from"] == "greedy"
        assert row["difference"]["level_interval"] == [level.low, level.high]
        assert shown[1:3] == [name, f"{level.value:+.2f} ±{level.high - level.value:.2f}"]


@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("in_this_folder:play", bots.leftmost),
        ("in_this_folder.py:play", bots.leftmost),
        (f"{BOTS}:Wanderer", bots.Wanderer()),
        ("bots:chatty", bots.leftmost),
    ],
)
def test_a_player_is_loaded_by_name_and_its_prints_are_kept_aside(capsys, name, player):
    Path("in_this_folder.py").write_text("print('loading')\nplay = lambda now: now.columns[0]\n")
    [row] = json.loads(output(capsys, *SMALL, "--player", name, "--json"))
    assert row["mean_score"] == evaluate(player, games=30).scores.mean()


def test_one_file_does_not_pass_for_another_of_its_name(capsys):
    for folder in map(Path, ("old", "new")):
        folder.mkdir()
        (folder / "namesake.py").write_text("play = lambda now: now.columns[0]")
    line = refusal(capsys, *SMALL, "--player", "old/namesake.py:play", "new/namesake.py:play")
    assert re.search("new/namesake.py.* is taken by a module from .*old", line)


def test_csv_has_a_row_a_game(capsys):
    Path("games.csv").write_text("an older and much longer file\n" * 1000)
    output(capsys, *SMALL, "--player", "simple", "random", "--first-seed", 5, "--csv", "games.csv")
    header, *rows = csv.reader(Path("games.csv").read_text().splitlines())
    assert header == ["player", "dealer", "rules", "seed", "level", "score", "drops", "truncated"]
    assert rows == [
        [name, "evil", "standard", *map(str, game), "0"]
        for name in ("simple", "random")
        for run in [evaluate(name, games=30, first_seed=5)]
        for game in zip(run.seeds, run.levels, run.scores, run.drops, strict=True)
    ]


def test_a_plot_names_each_player(capsys):
    pytest.importorskip("matplotlib")
    output(capsys, *SMALL, "--player", "greedy", "bots:leftmost", "--plot", "alive.svg")
    picture = Path("alive.svg").read_text(encoding="utf-8")
    assert "greedy" in picture
    assert "bots:leftmost" in picture


@pytest.mark.parametrize(
    "words",
    [
        ("--csv", "nowhere/games.csv"),
        ("--csv", "."),
        ("--csv", "x" * 300),
        ("--plot", "nowhere/alive.png"),
        ("--plot", "alive.doc"),
    ],
)
def test_a_file_that_cannot_be_written_is_refused_before_any_game(capsys, monkeypatch, words):
    pytest.importorskip("matplotlib")
    monkeypatch.setattr(bench, "evaluate", lambda *_, **__: pytest.fail("a game was played"))
    assert words[1] in refusal(capsys, *SMALL, *words)


def test_a_run_that_fails_leaves_the_files_as_they_were(capsys):
    Path("old.csv").write_text("kept")
    for file in ("old.csv", "new.csv"):
        refusal(capsys, *SMALL, "--player", "bots:full_column", "--csv", file)
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"old.csv": "kept"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full to write to")
def test_a_full_disk_does_not_cost_the_table(capsys):
    assert main([*map(str, SMALL), "--csv", "/dev/full"]) == 2
    printed = capsys.readouterr()
    assert cells(printed.out, "evil")
    assert "No space left" in printed.err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--games", 0), "games must be from 1"),
        (("--games", "many"), "invalid int value: 'many'"),
        (("--first-seed", 2**64 - 1), "would pass the last"),
        (("--workers", 0), "workers must be from 1"),
        (("--timeout", "nan"), "--timeout must be"),
        (("--dealer", "kind"), "unknown dealer 'kind'"),
        (("--rules", "easy"), "unknown rules 'easy'"),
        (("--player", "best"), "unknown player 'best'"),
        (("--player", "no_such_module:play"), "No module named 'no_such_module'"),
        (("--player", "bots:nobody"), "has no attribute 'nobody'"),
        (("--player", "bots:os"), "must be a name, an instance of Player or a function"),
        (("--player", "bots:raises_at_level_3"), "KeyError: 'no plan' (in the game with seed 0"),
        (("--player", "bots:full_column"), "column 0 is full"),
    ],
)
def test_bad_input_is_named(capsys, words, said):
    assert said in refusal(capsys, *SMALL, *words)
