"""Two runs compare game by game, or not at all."""

import pickle
from dataclasses import dataclass, field

import pytest

from drop7 import Dealer, Drop7Error, EvilDealer, Position, ScriptedDealer, evaluate

CONDITIONS = {"dealer": "random", "games": 50}


class Always(Dealer):
    def __init__(self, disc):
        self.disc = disc

    def deal(self, position, rng):
        return self.disc


def test_the_difference_is_the_mean_of_each_seeds():
    simple, greedy = (evaluate(name, "random", games=400) for name in ("simple", "greedy"))
    difference = simple.compare(greedy)
    assert difference.games == 400
    for estimate, gaps in [
        (difference.level, simple.levels - greedy.levels),
        (difference.score, simple.scores - greedy.scores),
        (difference.drops, simple.drops - greedy.drops),
    ]:
        assert estimate.value == pytest.approx(gaps.mean())
        assert estimate.high - estimate.value == pytest.approx(1.966 * gaps.std(ddof=1) / 20, 1e-3)
    assert difference.level.low > 0
    assert greedy.compare(simple).level.high == -difference.level.low


def test_a_run_equals_itself_exactly_even_after_a_pickle():
    run = evaluate("greedy", **CONDITIONS)
    difference = pickle.loads(pickle.dumps(run)).compare(run).score
    assert (difference, difference.low, difference.high) == (0, 0, 0)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"first_seed": 1}, "seeds: 0 to 49 against 1 to 50"),
        ({"games": 51}, "seeds: 0 to 49 against 0 to 50"),
        ({"dealer": "evil"}, "dealer"),
        ({"dealer": Always(7)}, "dealer"),
        ({"rules": "hardcore"}, "rules"),
        ({"start": Position("0" * 49, disc=3)}, "start"),
        ({"max_drops": 10}, "max_drops"),
    ],
)
def test_runs_under_other_conditions_are_refused(change, named):
    with pytest.raises(Drop7Error, match=f"differ in {named}"):
        evaluate("greedy", **CONDITIONS).compare(evaluate("greedy", **CONDITIONS | change))


@pytest.mark.parametrize(
    ("dealer", "alike", "unlike"),
    [
        ("random", Dealer(), EvilDealer(0.01)),
        ("evil", EvilDealer(limit=None), "half-evil"),
        (Always(7), Always(7), Always(6)),
        (ScriptedDealer([1, 2]), ScriptedDealer([1, 2]), ScriptedDealer([2, 1])),
    ],
)
def test_dealers_count_as_the_same_when_they_must_deal_alike(dealer, alike, unlike):
    runs = [evaluate("greedy", each, games=3, max_drops=9) for each in (dealer, alike, unlike)]
    assert runs[0].compare(runs[1]).drops.value == 0
    with pytest.raises(Drop7Error, match="differ in dealer"):
        runs[0].compare(runs[2])


def test_only_a_run_compares_with_a_run():
    with pytest.raises(TypeError, match="must be an Evaluation"):
        evaluate("random", games=1).compare("simple")


def test_dealers_are_compared_as_they_were_when_they_dealt():
    @dataclass(slots=True)
    class Fixed(Dealer):
        disc: int
        deals: int = field(default=0, repr=False)

        def deal(self, position, rng):
            self.deals += 1
            return self.disc

    def run(dealer):
        return evaluate("random", dealer, games=3, max_drops=9, workers=1)

    dealer = Fixed(1)
    first = run(dealer)
    assert first.compare(run(dealer)).games == first.compare(run(Fixed(1))).games == 3
    dealer.disc = 7
    for other in (Fixed(7), dealer):
        with pytest.raises(Drop7Error, match="differ in dealer"):
            first.compare(run(other))


def test_a_runs_arrays_cannot_be_reordered():
    with pytest.raises(ValueError, match="read-only"):
        evaluate("random", games=3).scores.sort()
