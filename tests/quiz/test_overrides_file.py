"""Entries leave and enter overrides.toml in any layout, and all else stays."""

from itertools import product
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from examsmith.quiz.overrides import edited, entries

PATH = Path("overrides.toml")
KEYS = list(product(("points", "answer"), ("7", "12"), ("a.x", "a.y", "b.x")))
PARTS = ('"{}"', "{}")


def written(keys, depth, part):
    """With the first `depth` names of each key in a table's header."""
    tables = {}
    for table, student, column in keys:
        names = [table, student, part.format(column)]
        tables.setdefault(".".join(names[:depth]), []).append(".".join(names[depth:]) + " = 1\n")
    return "# Mine\n" + "".join(f"[{head}]\n" * bool(head) + "".join(rows) for head, rows in tables.items())


@given(
    st.lists(st.sampled_from(KEYS), unique=True),
    st.sets(st.sampled_from(KEYS)),
    st.sets(st.sampled_from(KEYS), max_size=2),
    st.integers(0, 2),
    st.sampled_from(PARTS),
)
def test_only_the_named_entries_change(keys, removed, changed, depth, part):
    gone, added = (removed | changed) & set(keys), dict.fromkeys(changed, 2)
    text = edited(written(keys, depth, part), gone, added, PATH)
    assert entries(text, PATH)[1] == dict.fromkeys(set(keys) - gone, 1) | added
    assert text.startswith("# Mine\n")
