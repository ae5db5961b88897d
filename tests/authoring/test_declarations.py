"""What a family need not say: checks that are declared, working that is derived, and parts that are found."""

import pytest

import examsmith
from examsmith import authoring as a
from examsmith.errors import InputError


class Table(a.Givens):
    x: a.Numbers = a.given("", size=(2, 5), must="ascend")
    weights: a.Numbers = a.given("", size="x", must="sum to 1")
    rows: a.Matrix | None = a.given("", default=None, columns="x", must="differ")
    case: int = a.given("", default=1, place_in="x")

    def derive(self):
        a.require(self.x[0] >= 0, "x", "is negative")
        self.mean = a.dot(self.x, self.weights)


def table(**changes):
    return Table(**{"x": "1,2,5", "weights": "0.5,0.25,0.25", **changes})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"x": "1,1,2"}, "x must ascend"),
        ({"weights": "0.5,0.25,0.5"}, "weights must sum to 1, not 1.25"),
        ({"weights": "0.5,0.5"}, "x and weights must be equally long, not 3 and 2"),
        ({"rows": "1,2;3,4"}, "rows needs a column for each entry of x: 3, not 2"),
        ({"rows": "1,2,3;1,2,3"}, "rows must all differ"),
        ({"case": 4}, "case is past the last of the 3 entries of x"),
        ({"case": 0}, "case must be at least 1"),
        ({"case": 10**9}, "case must be at most 5"),
    ],
)
def test_declared_checks_name_the_cause(changes, message):
    with pytest.raises(InputError, match=message):
        table(**changes)


def test_working_is_derived_when_first_needed():
    assert table(case=3).mean == a.Fraction(9, 4)
    assert not hasattr(table(), "median")
    unused = table(x="-1,2,5")
    for _ in range(2):
        with pytest.raises(InputError, match="x is negative"):
            _ = unused.mean


def test_working_cannot_change_a_given_or_hide_behind_the_class():
    class Shadowed(Table):
        mean = 0

    with pytest.raises(AttributeError, match="cannot assign to the given x"):
        table().x = (1, 2)
    with pytest.raises(TypeError, match="already has a mean"):
        Shadowed(x="1,2", weights="0,1").derive()


@pytest.mark.parametrize(
    ("pinned", "length"),
    [({}, 9), ({"x": (1, 2)}, 2), ({"weights": (1, 0, 0)}, 3), ({"rows": ((1,) * 4,)}, 4)],
)
def test_a_length_follows_whatever_is_tied_to_it(pinned, length):
    draw = a.Draw("key", "shape", (), {**pinned, "case": 1})
    draw.declared = Table.declared
    assert draw.length("x", 9) == length


def test_the_least_passes_over_none_and_reports_a_tie():
    assert a.least("abc", [3, None, 2]) == "c"
    assert a.least("abc", [2, 5, 2], tie="tie") == "tie"
    assert a.least("a", [None]) is None


@pytest.mark.parametrize("concepts", ["a_square.toml", "a-square.toml"])
def test_a_module_names_neither_its_givens_nor_its_worded_parts(tmp_path, concepts):
    (tmp_path / "a_square.py").write_text(
        """from examsmith import authoring as a

class Side(a.Givens):
    side: int = a.given("The side")

def sample(draw, difficulty):
    return Side(side=draw.integer(3, 99))

FAMILY = a.Family(title="Squares")

@FAMILY.part
def edge(g):
    return a.count(g.side)

@FAMILY.part(names=["area", "volume"], follows="edge")
def size(g, name):
    return a.count(g.side ** (2 if name == "area" else 3))
"""
    )
    (tmp_path / concepts).write_text('[why.yes]\ntext = "Yes"\nright = true\n[why.no]\ntext = "No"\n')
    names = ["edge", "area", "volume", "why", "explain"]
    (tmp_path / "a-square.md.j2").write_text(
        "<% call statement() %>A side is << g.side >>.<% endcall %>"
        + "".join(f'<% call part("{name}") %>Its {name}?<% endcall %>' for name in names)
        + '<% call step("Work", "edge", "area", "volume", "why") %>Multiply.<% endcall %>'
        + '<% call model_answer("explain", rubric=["Says so."]) %>It is so.<% endcall %>'
    )
    parts = examsmith.generate(
        "a-square", families=tmp_path, set={"side": 4}, parts="all", explain=True
    ).parts
    assert [part.name for part in parts] == names
    assert [part.value for part in parts[:4]] == [4, 16, 64, "yes"]
    assert parts[2].follows == ("edge",) and parts[4].kind == "written"
