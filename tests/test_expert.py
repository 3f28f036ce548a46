"""The expert's values are its net's, its search is expectimax, and it plays well."""

import copy
import pickle
from random import Random
from statistics import mean

import pytest
from commands import output, refusal
from plain_net import heads
from strategies import make_position

from drop7 import (
    Drop7Error,
    EvilDealer,
    ExpertPlayer,
    Game,
    OpenedGray,
    Player,
    Position,
    evaluate,
)
from drop7._base import backend as _backend
from drop7._movers.weights import shipped

CLOSE = 0.01  # drops: the core's sigmoid is a table


def played_positions(rules, games, dealer="random"):
    player = ExpertPlayer(depth=1)
    for seed in range(games):
        game = Game(dealer, rules=rules, seed=seed)
        while not game.over:
            yield game.position
            game.drop(player.choose(game.position))


def outcomes(position, column):
    """Where the drop may lead, or None if it may open more than one gray."""
    step = position.begin(column)
    turns = [step.show(n) for n in range(1, 8)] if isinstance(step, OpenedGray) else [step]
    if any(isinstance(turn, OpenedGray) for turn in turns):
        return None
    return [turn.position for turn in turns]


def test_one_drop_deep_a_column_is_worth_the_nets_mean_over_the_reveals(backend):
    random, player, met = Random(1), ExpertPlayer(depth=1), set()
    for position in [make_position(random) for _ in range(40)]:
        values = player.column_values(position)
        assert tuple(values) == position.columns
        for column, value in values.items():
            if afters := outcomes(position, column):
                expected = 1 + mean(heads(shipped("expert"), now)[:7].mean() for now in afters)
                assert value == pytest.approx(expected, abs=CLOSE), (position, column)
                met.add(len(afters))
    assert met == {1, 7}


@pytest.mark.parametrize("rules", ["hardcore", "normal"])
def test_two_drops_deep_the_best_column_is_worth_the_mean_best_reply(rules):
    shallow, deep, searched = ExpertPlayer(depth=1), ExpertPlayer(depth=2), 0
    for board in ["0" * 42 + "5600770", "0" * 35 + "0070000" + "6056040", "0" * 42 + "0007000"]:
        for disc in range(1, 8):
            position = Position(board, disc, drops_left=4, rules=rules)
            values, column = deep.column_values(position), deep.choose(position)
            if values == shallow.column_values(position):
                continue  # one column was so far ahead that it needed no search
            after = position.play(column).position
            mirrored = Position(after.board.mirrored(), None, after.drops_left, rules=rules)
            seen = [mirrored, after]  # the search reads the even discs in a mirror
            expected = 1 + sum(
                odds * max(shallow.column_values(seen[next_disc % 2].with_disc(next_disc)).values())
                for next_disc, odds in position.rules.disc_odds.items()
            )
            assert values[column] == pytest.approx(expected, abs=CLOSE)
            searched += 1
    assert searched >= 10


@pytest.mark.parametrize("depth", [1, 2, 5, 8])
def test_a_column_that_is_sure_to_lose_is_worth_one_drop(depth):
    # Only a 7 that pops can keep column 0 from blocking the rise.
    position = Position("0000000" + "8000000" * 6, disc=5, drops_left=1)
    player = ExpertPlayer(depth)
    values = player.column_values(position)
    assert values[0] == 1 < min(values[column] for column in range(1, 7))
    assert player.column_values(position.with_disc(7))[0] > 1


@pytest.mark.parametrize("depth", [1, 3])
def test_a_slim_chance_is_worth_more_than_a_sure_loss(depth):
    # Column 5 survives about one time in twelve, and only by the numbers of several grays at once.
    position = Position("0000800090930089038001892933993288881999899929999", 6, 1, 13)
    assert ExpertPlayer(depth).column_values(position)[5] > 1


@pytest.mark.parametrize(
    "board",
    [
        "0030000004000030207001710307989998888888888888888",
        "0000060000005066040139954899889888888888888888888",
    ],
)
def test_a_deeper_search_gives_up_no_chance_that_a_shallow_one_saw(board):
    for disc in range(1, 8):
        position = Position(board, disc, drops_left=1, rules="hardcore")
        shallow = ExpertPlayer(1).column_values(position)
        for depth in (2, 5):
            deep = ExpertPlayer(depth).column_values(position)
            assert all(deep[column] > 1 for column in shallow if shallow[column] > 1)
            assert max(deep.values()) > 1.01 or max(shallow.values()) < 1.01


def test_with_no_way_out_it_still_names_an_open_column():
    position = Position("8888880" * 7, disc=5, drops_left=1)
    assert ExpertPlayer().column_values(position) == {6: 1}
    assert ExpertPlayer().choose(position) == 6


def test_every_backend_gives_the_same_values(monkeypatch):
    random = Random(2)
    positions = [make_position(random) for _ in range(30)]
    positions += played_positions("standard", 1, "evil")
    answers = []
    for name in _backend.runnable():
        monkeypatch.setattr(_backend, "core", _backend.load(name))
        answers.append([ExpertPlayer(4).column_values(position) for position in positions])
    assert all(answer == answers[0] for answer in answers)


def test_a_position_gets_the_same_values_whatever_came_before():
    positions, player = list(played_positions("hardcore", 1))[:25], ExpertPlayer(3)
    forwards = [player.column_values(position) for position in positions]
    player.reset(99)
    assert [player.column_values(position) for position in positions[::-1]] == forwards[::-1]


def test_under_hardcore_it_never_reads_the_level():
    for position in list(played_positions("hardcore", 1, "evil"))[:15]:
        late = Position(position.board, position.disc, position.drops_left, 500, "hardcore")
        assert ExpertPlayer(2).column_values(late) == ExpertPlayer(2).column_values(position)


def test_its_values_foretell_how_long_it_lasts():
    player, start = ExpertPlayer(depth=1), Game("random", rules="hardcore", seed=0).position
    result = evaluate(player, "random", start=start, games=400)
    foretold = max(player.column_values(start).values())
    assert result.mean_drops.value == pytest.approx(foretold, rel=0.12)


def test_reading_further_lasts_longer():
    deep, shallow = (
        evaluate(ExpertPlayer(depth), "random", rules="hardcore", games=games, max_drops=100)
        for depth, games in [(2, 300), (1, 3000)]
    )
    assert deep.mean_drops.low > shallow.mean_drops.high


def test_a_deep_search_foresees_what_a_shallow_one_then_finds():
    def one_drop_on(position, column):
        ends = []
        for disc in range(1, 8):
            after = position.play(column).position.with_disc(disc)
            ends.append(max(ExpertPlayer(3).column_values(after).values()))
        return 1 + mean(ends)

    shallow, deep, errors = ExpertPlayer(2), ExpertPlayer(4), []
    for position in list(played_positions("hardcore", 4))[::3]:
        values = deep.column_values(position)
        column = max(values, key=values.get)
        early, late = shallow.column_values(position)[column], values[column]
        if early != late and len(outcomes(position, column) or ()) == 1:
            found = one_drop_on(position, column)
            errors.append(((early - found) ** 2, (late - found) ** 2))
    shallow_error, deep_error = map(mean, zip(*errors, strict=True))
    assert len(errors) > 20
    assert deep_error < shallow_error / 2


@pytest.mark.parametrize(
    ("dealer", "rules"), [("evil", "standard"), ("random", "standard"), ("random", "normal")]
)
def test_it_outlasts_the_simple_player(dealer, rules):
    expert, simple = (
        evaluate(player, dealer, rules=rules, games=40) for player in (ExpertPlayer(2), "simple")
    )
    assert expert.mean_level.low > simple.mean_level.high


def test_it_fears_the_evil_dealer_only_when_dealt_an_evil_disc():
    def fear(position, disc):
        early, late = (Position(position.board, disc, position.drops_left, n) for n in (1, 100))
        return max(player.column_values(late).values()) - max(player.column_values(early).values())

    def may_open_a_gray(position):  # where the expert only estimates which disc is evil
        dealt = [position.with_disc(disc) for disc in range(1, 8)]
        return any(isinstance(p.begin(c), OpenedGray) for p in dealt for c in p.columns)

    player, evil, kind = ExpertPlayer(2), [], []
    for position in played_positions("standard", 40, "evil"):
        discs = EvilDealer().disc_values(position)
        evil.append(fear(position, position.disc))
        kindest = max(discs, key=discs.get)
        if discs[kindest] > discs[position.disc] + 1000 and not may_open_a_gray(position):
            kind.append(fear(position, kindest))
    assert 2 * mean(evil) > 1  # the wary race is half of each value
    assert len(kind) > 20
    assert set(kind) == {0}


@pytest.mark.parametrize("depth", [2, 5])
@pytest.mark.parametrize(
    ("board", "disc", "level"),
    [
        ("0000031201279911188888888888888888888888888888888", 4, 9),
        ("0002000001120020291009598750898889488888888888888", 5, 9),
        ("0000200000710013189628388898888888888888888888888", 5, 8),
        ("0000300330340332984498888898888888888888888888888", 5, 9),
    ],
)
def test_it_shuns_a_column_that_an_evil_reveal_loses(board, disc, level, depth):
    game = Game("evil", start=Position(board, disc, drops_left=1, level=level), seed=0)
    game.drop(ExpertPlayer(depth).choose(game.position))
    assert not game.over


def test_it_goes_by_its_name():
    assert repr(Player.named("expert")) == repr(ExpertPlayer()) == "ExpertPlayer(depth=5)"


def test_a_copy_keeps_its_weights_when_their_file_is_gone(tmp_path):
    path, position = tmp_path / "other.d7w", Game(seed=1).position
    shipped("nemesis").save(path)
    player = ExpertPlayer(2, path)
    path.unlink()
    values = player.column_values(position)
    assert values != ExpertPlayer(2).column_values(position)
    for twin in (copy.deepcopy(player), pickle.loads(pickle.dumps(player))):
        assert twin.column_values(position) == values


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: ExpertPlayer(0), Drop7Error, "depth must be from 1 to"),
        (lambda: ExpertPlayer(99), Drop7Error, "not 99"),
        (lambda: ExpertPlayer(2.0), TypeError, "depth"),
        (lambda: ExpertPlayer(weights=3), TypeError, "weights"),
        (lambda: ExpertPlayer().choose("board"), TypeError, "Position"),
        (lambda: ExpertPlayer().choose(Position("0" * 49)), Drop7Error, "disc"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_bench_takes_a_depth(capsys):
    words = ["bench", "--dealer", "random", "--games", 5, "--json"]
    expected = evaluate(ExpertPlayer(1), "random", games=5).mean_score.value
    assert f"{expected}" in output(capsys, *words, "--player", "expert", "--depth", 1)
    assert "--player expert" in refusal(capsys, *words, "--depth", 1)
