"""Whatever is set, a family refuses it by name or makes a problem whose own key is marked right."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.families import CATALOGUE, problem

from examsmith.engine import FamilyFault
from examsmith.errors import InputError
from examsmith.marking import mark
from examsmith.model import DIFFICULTIES
from examsmith.rendering.problems import key_prose, question_prose
from examsmith.rendering.prose import to_text

ODD_NUMBERS = ["0", "1", "2", "3", "-1", "1/2", "1/3", "7/3", "-0.37", "0.999999", "250", "1e12", "1e-12"]


def disturbed(data, value):
    """The given with one number replaced, or one entry dropped."""
    if isinstance(value, str):
        return data.draw(st.sampled_from(ODD_NUMBERS))
    at = data.draw(st.integers(0, len(value) - 1))
    kept = [disturbed(data, value[at])] if len(value) == 1 or data.draw(st.integers(0, 5)) < 5 else []
    return [*value[:at], *kept, *value[at + 1 :]]


@pytest.mark.parametrize("family", CATALOGUE.names())
@settings(max_examples=12)
@given(
    st.data(), st.integers(0, 99), st.sampled_from(DIFFICULTIES), st.sampled_from([None, 5]), st.booleans()
)
def test_odd_givens(family, data, seed, difficulty, choices, ranges):
    pins = dict(problem(family, str(seed), difficulty=difficulty).givens)
    names = st.lists(st.sampled_from(list(pins)), min_size=1, max_size=2, unique=True)
    for name in data.draw(names):
        pins[name] = disturbed(data, pins[name])
    if len(pins) > 1 and data.draw(st.integers(0, 3)) == 3:
        del pins[data.draw(st.sampled_from(list(pins)))]
    options = {"parts": ["all"], "explain": True, "choices": choices, "ranges": ranges, "effort": 20}
    try:
        drawn = problem(family, difficulty=difficulty, pins=pins, **options)
    except InputError as refusal:
        assert not isinstance(refusal, FamilyFault), pins
        assert str(refusal).startswith(family)
        return
    assert "\\" not in to_text(f"{question_prose(drawn)}\n\n{key_prose(drawn)}", drawn.figures)
    for part in (part for part in drawn.parts if part.kind != "written"):
        assert mark(part, part.shown).verdict == "right", (pins, part.name)
        assert len(part.options) != 1, (pins, part.name)


@pytest.mark.parametrize("family", ["eigenvalue-share", "pca-summary"])
def test_a_given_that_sizes_the_draw_is_bounded(family):
    assert len(next(iter(problem(family, pins={"k": 30}).givens.values()))) == 30
    with pytest.raises(InputError, match="k must be at most 30"):
        problem(family, pins={"k": "1e12"})
