"""The drill shows a part's last step alone, and withholds one that would give a later part away."""

import pytest
from support.families import problem


@pytest.mark.parametrize(
    ("family", "difficulty", "parts"),
    [
        ("dummy-interaction", "hard", ["gap", "crossover"]),
        ("linkage", "medium", ["between_single", "between_complete", "between_average"]),
        ("nominal-logit", "hard", ["odds_ratio", "crossing"]),
        ("ordinal-logit", "medium", ["probabilities", "p_second", "p_top"]),
    ],
)
def test_parts_that_are_worked_apart_end_in_steps_of_their_own(family, difficulty, parts):
    drawn = problem(family, "5", difficulty=difficulty, parts=parts)
    assert len({part.step for part in drawn.parts}) == len(parts)
