"""Drawn numbers never let these mistakes reach the key by coincidence."""

import pytest
from support.families import problem, trap_values


@pytest.mark.parametrize(
    ("family", "difficulty", "part", "trap"),
    [
        ("base-rate", "hard", "precision", "base-rate-neglect"),
        ("break-even-cost", "easy", "cost_a", "cost-swap"),
        ("confusion-matrix", "easy", "sensitivity", "wrong-positive"),
        ("counts-from-rates", "easy", "accuracy", "balanced-vs-overall"),
        ("regression-fit", "easy", "r2", "unexplained-share"),
        ("roc-auc", "easy", "fpr", "roc-axes"),
        ("roc-auc", "medium", "tpr", "transposed"),
        ("tree-split", "hard", "error", "purity"),
    ],
)
def test_the_trap_is_live_in_every_variant(family, difficulty, part, trap):
    for seed in range(50):
        assert trap in trap_values(problem(family, str(seed), difficulty=difficulty, parts=[part]), part)
