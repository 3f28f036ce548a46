"""The nemesis ends games early, in many different ways."""

from random import Random

import pytest
from plain_net import heads
from strategies import make_position

from drop7 import (
    Dealer,
    Drop7Error,
    ExpertPlayer,
    Game,
    NemesisDealer,
    OpenedGray,
    Player,
    Position,
    evaluate,
)
from drop7._base import backend as _backend
from drop7._movers.weights import shipped


def opened_grays(count):
    random = Random(3)
    positions = [make_position(random) for _ in range(count)]
    steps = (position.begin(random.choice(position.columns)) for position in positions)
    return [step for step in steps if isinstance(step, OpenedGray)]


def harshest(position):
    if position.rules.gray_share:
        return 1 + heads(shipped("nemesis-grays"), position).min()
    return 1 + heads(shipped("nemesis"), position)[:7].min()


@pytest.fixture
def no_further_drop(monkeypatch):
    monkeypatch.setattr("drop7.nemesis.DROPS_AHEAD", 0)


def test_a_last_reveal_is_worth_the_nets_harshest_next_disc(backend, no_further_drop):
    checked = 0
    for opened in opened_grays(400):
        for number, value in NemesisDealer().reveal_values(opened).items():
            if not isinstance(turn := opened.show(number), OpenedGray):
                assert value == pytest.approx(harshest(turn.position), abs=0.01)
                checked += 1
    assert checked > 20


def test_a_disc_is_worth_its_best_column(no_further_drop):
    position = Position("0" * 35 + "0070000" + "6056040", drops_left=3, rules="normal")
    values = NemesisDealer().disc_values(position)
    assert list(values) == [*range(1, 9)]
    for disc in range(1, 8):
        best = max(harshest(position.with_disc(disc).play(n).position) for n in range(7))
        assert values[disc] == pytest.approx(best, abs=0.01)


def test_it_sees_a_sure_end_in_the_next_drop():
    values = NemesisDealer().disc_values(Position("8000000" * 7, drops_left=2))
    assert values[7] == 2


def test_it_never_passes_up_a_sure_end():
    # Column 0 blocks the rise, unless a disc pops beside its cracked gray.
    start = Position("9000000" + "8800000" * 6, drops_left=1)
    values = NemesisDealer().disc_values(start)
    assert set(values.values()) == {1}  # and then the dealer shows a number that stays
    opened = start.with_disc(2).begin(1)
    values = NemesisDealer().reveal_values(opened)
    assert [number for number in values if values[number] > 1] == [1, 7]
    for seed in range(20):
        assert Game("nemesis", start=start.with_disc(2), seed=seed).drop(1).over


def test_every_backend_gives_the_same_values(monkeypatch):
    random, dealer, answers = Random(4), NemesisDealer(), []
    positions, grays = [make_position(random) for _ in range(50)], opened_grays(100)
    for name in _backend.runnable():
        monkeypatch.setattr(_backend, "core", _backend.load(name))
        answers.append([*map(dealer.disc_values, positions), *map(dealer.reveal_values, grays)])
    assert all(answer == answers[0] for answer in answers)


@pytest.mark.parametrize(("player", "share"), [("simple", 0.97), (ExpertPlayer(2), 0.85)])
def test_games_end_by_level_seven(player, share):
    assert (evaluate(player, "nemesis", games=100).levels <= 7).mean() >= share


def test_the_seed_decides_among_many_games():
    def discs(seed):
        game, dealt = Game("nemesis", seed=seed), []
        while not game.over:
            dealt.append(game.position.disc)
            game.drop(Player.named("simple").choose(game.position))
        return tuple(dealt)

    assert len({discs(seed) for seed in range(50)}) >= 45
    assert discs(7) == discs(7)


def test_it_is_harsher_than_evil_under_hardcore():
    nemesis, evil = (evaluate("simple", n, rules="hardcore", games=40) for n in ("nemesis", "evil"))
    assert nemesis.mean_drops.high < evil.mean_drops.low


def test_where_it_may_deal_grays_it_is_as_harsh_as_dealing_nothing_else():
    # Two rows and 35 grays fill the board.
    assert evaluate("simple", "nemesis", rules="normal", games=40).mean_drops <= 35


def test_it_goes_by_its_name_and_has_no_goal():
    assert isinstance(Dealer.named("nemesis"), NemesisDealer)
    assert Game("nemesis").goal is None


def test_bad_input():
    with pytest.raises(TypeError, match="OpenedGray"):
        NemesisDealer().reveal_values(Position("0" * 49))
    with pytest.raises(Drop7Error, match="over"):
        NemesisDealer().disc_values(Position("8" * 49))
