"""However files are named, saved again and regraded, each student's latest sitting counts."""

from hypothesis import given, settings
from hypothesis import strategies as st

from examsmith.files.tables import Cell
from examsmith.grading.corrections import Corrections
from examsmith.grading.merging import merge
from examsmith.grading.sittings import current
from examsmith.notices import Refused
from examsmith.quiz.kept import Kept, KeptBox, Sitting

STUDENTS = "abcde"
ANSWERS = st.tuples(st.integers(1, 2), st.integers(1, 2))
# A student, their answers, and whether the file of the last makeup is typed over. The first has none.
MAKEUP = st.tuples(st.sampled_from(STUDENTS[1:]), ANSWERS, st.booleans())
HOUSEKEEPING = st.sampled_from(["again", "resaved", "renamed", "sorted"])


class Course:
    def __init__(self):
        self.kept = Kept()

    def grade(self, source, rows, spelling="{}", choice=None):
        new = [
            Sitting(student, student.upper(), source, f"{source}, row {line}", None, boxes(answers, spelling))
            for line, (student, answers) in enumerate(rows.items(), 2)
        ]
        merged = merge(Corrections(self.kept, new, [source], (), choice))
        self.kept = Kept(sittings=tuple(merged.sittings), outranked=merged.outranked)

    def counting(self):
        rows = current(self.kept.sittings)
        return sorted((row.student, tuple(float(box.cell.text) for box in row.boxes)) for row in rows)


def boxes(answers, spelling):
    cells = [Cell(spelling.format(answer)) for answer in answers]
    return tuple(KeptBox("1", f"p.{n}", "Q", cell, None, None, 0, "") for n, cell in enumerate(cells))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(ANSWERS, min_size=3, max_size=4), st.lists(MAKEUP | HOUSEKEEPING, max_size=7))
def test_the_latest_sitting_counts(first, steps):
    course, sat = Course(), dict(zip(STUDENTS, first, strict=False))
    latest, name, makeup = dict(sat), "class", "makeup"
    course.grade(name, sat)
    for number, step in enumerate(steps):
        if isinstance(step, str):
            name = f"class {number}" if step == "renamed" else name
            sat = dict(reversed(sat.items())) if step == "sorted" else sat
            course.grade(name, sat, "{}.0" if step == "resaved" else "{}")
        else:
            student, answers, typed_over = step
            makeup, latest[student] = makeup if typed_over else f"makeup {number}", answers
            try:
                course.grade(makeup, {student: answers})
            except Refused as refusal:
                is_about_another = "graded before for" in str(refusal)
                course.grade(makeup, {student: answers}, choice="keep" if is_about_another else "replace")
        assert course.counting() == sorted(latest.items())
