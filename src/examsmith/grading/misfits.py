"""Answers that fit other numbers: another's paper, a replaced problem, another quiz."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from examsmith.grading.results import Graded, PartMark, Student
from examsmith.grading.spreadsheets import as_typed, coordinates
from examsmith.marking import mark, read_number
from examsmith.model import Paper, Part
from examsmith.quiz.record import Record, part_columns

# Fewer different wrong numbers than this may be a bad day, or a row of placeholders.
_FEWEST_TO_SUSPECT = 15
# The odds against a row's holding its neighbour's answers. Against any one other paper they are longer.
_ODDS = 100
# With more replaced variants than this, a wrong answer would often fit one by chance.
_MOST_REPLACED = 5
_MARKED = ("right", "trap", "imprecise", "wrong")


def fits_another_quiz(present: Sequence[Graded]) -> bool:
    typed = [
        one
        for graded in present
        for one in graded.marks.values()
        if one.verdict in _MARKED
        # Options and small counts are often right by chance.
        if not (part := one.boxes[0].blank.part).options and part.unit != "count"
    ]
    wrong = [one.answer for one in typed if one.verdict == "wrong"]
    right = sum(one.verdict == "right" for one in typed)
    # Tidy keys repeat, so a few of another quiz's answers are right here by chance.
    return (
        len(set(wrong)) >= _FEWEST_TO_SUSPECT and len(wrong) > 0.75 * len(typed) and right < 0.1 * len(typed)
    )


def with_misfits_listed(students: Sequence[Graded], record: Record) -> list[Graded]:
    """The same students. Where answers fit other numbers, the points that they lost wait for a person."""
    keys = _Keys(record.papers)
    sat = [graded for graded in students if graded.paper]
    beside = {
        graded.student: [other.paper for other in sat[max(n - 1, 0) : n + 2] if other.paper]
        for n, graded in enumerate(sat)
    }
    return [_listed(g, keys, beside[g.student], record) if g.paper else g for g in students]


def _listed(graded: Graded, keys: "_Keys", beside: list[Paper], record: Record) -> Graded:
    typed = {c: one for c, one in graded.marks.items() if one.verdict in _MARKED and len(one.boxes) == 1}
    lost = {
        column: one
        for column, one in typed.items()
        if one.verdict != "right" and one.points is not None and not (one.overridden or one.dropped)
    }
    if lost and (other := keys.better_fit(typed, beside)):
        parts = dict(zip(part_columns(other), other.parts, strict=True))
        reasons = {
            column: _fit_elsewhere(graded.student, one, other, parts[column]) for column, one in lost.items()
        }
    else:
        reason = "This fits the problem as it was before a redraw. Which did the student have?"
        reasons = {column: reason for column, one in lost.items() if _fits_replaced(one, record)}
    held = {c: replace(lost[c], points=None, follow_through=False, review=why) for c, why in reasons.items()}
    return replace(graded, marks=graded.marks | held) if held else graded


def _fit_elsewhere(student: Student, one: PartMark, other: Paper, part: Part) -> str:
    """With that paper's key, by which a student who was handed the wrong sheet can be marked."""
    whose = f"version {other.version}" if other.version else f"the paper of {Student(other.id, other.name)}"
    if other.id == student.id:
        whose = f"the student's own paper, not {one.boxes[0].paper.id}"
    there = "right" if mark(part, as_typed(one.boxes[0].cell)).verdict == "right" else "not right"
    return (
        f"These answers fit {whose}. Are they in the wrong row, or on the wrong sheet? "
        f"There the key is {part.shown}, and this answer is {there}."
    )


def _fits_replaced(one: PartMark, record: Record) -> bool:
    box = one.boxes[0]
    replaced = [problem for problem in record.vetoed if problem.id == box.problem.id]
    return len(replaced) <= _MOST_REPLACED and any(
        mark(part, as_typed(box.cell)).verdict == "right"
        for problem in replaced
        for part in problem.parts
        if part.name == box.blank.part.name and not part.options
    )


class _Keys:
    """Every paper's key to each part, in arrays, since each student is compared with each paper."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._papers = list({paper.version or (paper.id,): paper for paper in papers}.values())
        self._index = {paper.version or (paper.id,): n for n, paper in enumerate(self._papers)}
        parts = zip(*(paper.parts for paper in self._papers), strict=True)
        self._keys = {c: _key_array(own) for c, own in zip(part_columns(papers[0]), parts, strict=True)}

    def better_fit(self, typed: dict[str, PartMark], beside: list[Paper]) -> Paper | None:
        """A paper that most of the answers fit, and by more than chance would give."""
        count = len(self._papers)
        right, evidence = np.zeros(count), np.zeros(count)
        for column, one in typed.items():
            part = one.boxes[0].blank.part
            fits = self._fits(column, part, as_typed(one.boxes[0].cell))
            chance = 1 / len(part.options) if part.options else max(fits.sum(), 1) / (count + _ODDS)
            # A named mistake explains an answer well, and small counts often coincide.
            if one.verdict != "wrong" or part.unit == "count":
                chance = max(chance, 0.05)
            right += fits
            evidence += (fits - float(one.verdict == "right")) * math.log(2 / chance)
        odds = np.full(count, math.log(_ODDS * max(count - 2, 1)))
        odds[[self._index[paper.version or (paper.id,)] for paper in beside]] = math.log(_ODDS)
        margin = np.where(2 * right > len(typed), evidence - odds, -1)
        return self._papers[int(margin.argmax())] if margin.max() > 0 else None

    def _fits(self, column: str, part: Part, text: str) -> np.ndarray:
        keys = self._keys[column]
        if part.options:
            return np.asarray(keys == "".join(sorted(filter(str.isalpha, text.upper()))))
        values = np.array(list(map(_value, coordinates(text) if part.kind == "vector" else [text])))
        if keys.ndim != 3 or len(values) != keys.shape[1]:
            return np.zeros(len(self._papers), dtype=bool)
        return np.asarray(((keys[:, :, 0] <= values) & (values <= keys[:, :, 1])).all(axis=1))


def _value(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return next((reading.value for reading in read_number(text)), math.nan)


def _key_array(parts: Sequence[Part]) -> np.ndarray:
    """The right letters, or each coordinate's interval. Nothing, where papers differ in shape."""
    if parts[0].options or len({len(part.intervals) for part in parts}) > 1:
        return np.array(["".join(o.label for o in part.options if o.correct) or "-" for part in parts])
    return np.array([part.intervals for part in parts])
