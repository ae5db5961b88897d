"""However files are named, saved again and regraded, each sitting keeps its own answers and points."""

from dataclasses import dataclass

from hypothesis import given, settings
from hypothesis import strategies as st

from examsmith.files.tables import Cell
from examsmith.grading.corrections import Corrections
from examsmith.grading.likeness import text_in
from examsmith.grading.merging import merge
from examsmith.grading.sittings import by_student, current, joined
from examsmith.notices import Refused
from examsmith.quiz.kept import Kept, KeptBox, Sitting

STUDENTS = "abcde"
ANSWERS = st.tuples(st.integers(1, 2), st.integers(1, 2))
# The first student never sits again, so that the class's file always counts for someone.
STUDENT = st.sampled_from(STUDENTS[1:])
STEP = st.one_of(
    st.tuples(st.just("makeup"), STUDENT, ANSWERS),
    st.tuples(st.sampled_from(["correct", "save_as"]), STUDENT, ANSWERS),
    st.tuples(st.just("mark"), st.sets(st.sampled_from(STUDENTS), min_size=1)),
    st.tuples(st.sampled_from(["again", "resaved", "renamed", "reversed"])),
)


@dataclass
class Sat:
    student: str
    file: str
    answers: tuple
    points: str = ""


class Course:
    """An instructor who keeps a ledger, and answers each question truthfully."""

    def __init__(self, first, rule):
        self.kept, self.rule, self.name, self.clock = Kept(), rule, "class", 0
        self.ledger = [Sat(student, "class", own) for student, own in zip(STUDENTS, first, strict=False)]
        self.again()

    def step(self, what, *details):
        self.clock += 1
        getattr(self, what)(*details)

    def latest(self):
        return {sat.student: sat for sat in self.ledger}

    def makeup(self, student, answers):
        # A makeup's file with the same row as the last one's cannot be told from that file renamed.
        if not any((s.student, s.answers) == (student, answers) and "makeup" in s.file for s in self.ledger):
            self.ledger.append(Sat(student, f"makeup {self.clock}", answers))
            self.grade_file(self.ledger[-1].file)

    def correct(self, student, answers):
        if sat := self.latest().get(student):
            sat.answers = answers
            self.grade_file(sat.file)

    def save_as(self, student, answers):
        """With a first sitting corrected."""
        for sat in self.ledger:
            if (sat.student, sat.file) == (student, self.name):
                sat.answers = answers
        self.renamed()

    def mark(self, students):
        sittings = [sat for student, sat in self.latest().items() if student in students]
        for sat in sittings:
            sat.points = f"{self.clock}.{STUDENTS.index(sat.student) + 1}"
        self.grade(f"points {self.clock}", [(sat.student, ("", ""), sat.points) for sat in sittings])

    def again(self):
        self.grade_file(self.name)

    def resaved(self):
        self.grade_file(self.name, "{}.0")

    def renamed(self):
        old, self.name = self.name, f"class {self.clock}"
        for sat in self.ledger:
            sat.file = self.name if sat.file == old else sat.file
        self.again()

    def reversed(self):
        self.grade_file(self.name, order=-1)

    def grade_file(self, file, spelling="{}", order=1):
        own = [sat for sat in self.ledger if sat.file == file][::order]
        self.grade(file, [(sat.student, map(spelling.format, sat.answers), "") for sat in own])

    def grade(self, file, rows):
        new = [
            Sitting(student, student.upper(), file, f"{file}, row {line}", None, boxes(answers, points))
            for line, (student, answers, points) in enumerate(rows, 2)
        ]
        try:
            merged = merge(Corrections(self.kept, new, [file], (), None), self.rule)
        except Refused as refusal:
            is_makeup = file.startswith("makeup") and "has changed" in str(refusal)
            choice = "replace" if is_makeup else "keep"
            merged = merge(Corrections(self.kept, new, [file], (), choice), self.rule)
        self.kept = Kept(sittings=tuple(merged.sittings), outranked=merged.outranked)

    def graded(self):
        rows = (row for own in by_student(current(self.kept.sittings)).values() for row in joined(own))
        return sorted(
            (row.student, *(text_in(box).removesuffix(".0") for box in sorted(row.boxes, key=column)))
            for row in rows
        )

    def expected(self):
        counting = self.ledger if self.rule else self.latest().values()
        return sorted((sat.student, *map(str, sat.answers), sat.points) for sat in counting)


def column(box):
    return box.column


def boxes(answers, points):
    numbers = (KeptBox("1", f"p.{n}", "P", Cell(text), None, None, 0, "") for n, text in enumerate(answers))
    return (*numbers, KeptBox("1", "q.essay", "Q", Cell(""), Cell(points), None, 0, ""))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(ANSWERS, min_size=3, max_size=4), st.sampled_from([None, "best"]), st.lists(STEP, max_size=7))
def test_the_sittings_that_count_are_those_in_the_ledger(first, rule, steps):
    course = Course(first, rule)
    for step in steps:
        course.step(*step)
        assert course.graded() == course.expected()
