"""A moment of training down each of its compiled paths, short enough for the sanitizers."""

import pytest

from drop7 import Dealer, Rules
from drop7._learning.training import Recipe, Run


@pytest.mark.parametrize(
    ("rules", "dealer", "workers"),
    [("hardcore", "random", 2), ("normal", "nemesis", 1), ("standard", "evil", 1)],
)
def test_the_weights_move(rules, dealer, workers, backend):
    run = Run(Recipe(Rules.named(rules), dealer, 128, 0), 3000)
    untrained = run.weights().data
    list(run.train(Dealer.named(dealer), workers))
    trained = run.weights()
    assert trained.about["drops"] >= 3000
    assert trained.data != untrained
