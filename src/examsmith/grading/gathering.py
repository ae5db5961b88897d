"""Everything that a class has handed in: this run's files, with what earlier runs were given."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from examsmith.errors import InputError
from examsmith.grading.corrections import Corrections
from examsmith.grading.likeness import label_of
from examsmith.grading.merging import merge, with_retakes
from examsmith.grading.passing import Passed
from examsmith.grading.recorded import RecordedQuestions, is_outdated, sitting_of
from examsmith.grading.responses import read_responses
from examsmith.grading.results import Student, Submission, subject_of
from examsmith.grading.sittings import by_student, current, joined
from examsmith.grading.students import ClassList
from examsmith.notices import Notice
from examsmith.phrases import some
from examsmith.quiz.ids import loose_id
from examsmith.quiz.kept import Attempt, Earlier, Kept, Sitting
from examsmith.quiz.record import Record
from examsmith.sheets.store import Scans

_KEPT = Notice(
    "answers-kept",
    "The answers that were graded earlier for {} still count.",
    "To grade only the files named, add `fresh`.",
)
_REPLACED = Notice(
    "answers-replaced",
    "These answers replace the earlier ones of {}, even in parts that they leave empty.",
    "To choose between them, name both files and give `attempt`.",
)
_WITHDRAWN = Notice("note", "The responses no longer hold the answers of {}.")
_UNGRADED = Notice(
    "note", "There is no longer a grade for {}. If you have uploaded one, clear it on your platform."
)
_OUTDATED = Notice(
    "answers-outdated",
    "Answers of {} are to questions since replaced, and are set aside.",
    "If they do answer the new ones, name all the responses and add `fresh`.",
)


class Gathered(Struct, frozen=True):
    # Everyone, in the order of the outputs, with their attempts; none for an absent student.
    students: dict[Student, list[Submission]]
    kept: Kept
    notices: list[Notice]
    # Whether answers that counted in the last run no longer do.
    displaces: bool
    # The ids of those whose answers another file has replaced in this run.
    superseded: set[str]
    # Who has each answer of a row that has passed in this run, by the old id, part and subject.
    passed: dict[tuple[str, str, str], str]


def quiz_code(record: Record) -> str:
    """Tells quizzes apart without giving away the seed."""
    return hashlib.sha256(f"quiz\0{record.seed}".encode()).hexdigest()[:12]


def gather(
    record: Record,
    folder: Path,
    paths: Sequence[Path],
    kept: Kept,
    dropped: list[str],
    scans: Scans,
    history: Kept,
    attempt: Attempt | None,
    choice: Earlier | None,
) -> Gathered:
    """`history` is the quiz's last run, even if that adds no answers to this one."""
    if not paths and not kept.sittings:
        raise InputError(f"{folder} has not been graded yet. Name a file of responses.")
    class_list, count = ClassList(record, kept, scans), len(kept.sittings)
    sources = {_source(path, folder): path for path in paths}
    new = [
        sitting_of(submission, source, record)
        for source, path in sources.items()
        for submission in read_responses(path, class_list, dropped)
    ]
    own = [
        replace(s, student=class_list.enrolled_id(s.student, s.place)) if s.student in kept.students else s
        for s in kept.sittings
        if s.reassigned == record.reassigned.get(s.student, 0)
    ]
    afresh = None
    if history.sittings and not kept.sittings:
        afresh = Corrections(history, new, sources, record.spares, choice)
        new, kept = with_retakes(afresh), replace(kept, overrides=history.overrides, listed=history.listed)
    files = Corrections(replace(kept, sittings=tuple(own)), new, sources, record.spares, choice)
    merged = merge(files, attempt, kept.attempt)
    questions, counting = RecordedQuestions(record, history.students), by_student(current(merged.sittings))
    attempts = {
        key: [made for sitting in joined(rows) if (made := questions.submission(sitting))]
        for key, rows in counting.items()
    }
    expected = class_list.expected if paths or class_list.has_roster else _listed(kept)
    everyone = expected | {key: made[0].student for key, made in attempts.items() if made}
    outdated = [counting[key][0] for key, made in attempts.items() if not made or any(map(is_outdated, made))]
    carried = [
        row for key, rows in counting.items() for row in rows if attempts[key] and row.source not in sources
    ]
    for row in carried if class_list.has_roster and kept.students else ():
        class_list.check_enrolled(row, counting)
    # A spare or a scanned sheet that has only been given its student's name is still there.
    firsts = [box for rows in counting.values() for row in rows for box in row.boxes[:1]]
    spares, sheets = (
        {box.paper for box in firsts} & set(record.spares),
        {loose_id(box.sheet) for box in firsts if box.sheet},
    )
    passed = (afresh or files).passed
    renamed = {one.old.student for one in passed}
    withdrawn = [
        row
        for row in files.withdrawn
        if row.student not in spares
        and row.student not in renamed
        and not any(loose_id(box.sheet) in sheets for box in row.boxes if box.sheet)
    ]
    notices = [
        *class_list.notices,
        *_about(carried if paths else [], _KEPT),
        *_about(merged.superseded, _REPLACED),
        *_about(withdrawn, _WITHDRAWN),
        *_on_passed(
            [one for one in passed if one.new_id in counting and one.old.boxes[0].paper not in spares]
        ),
        *_about(
            [row for row in own if row.student not in counting and row.student not in record.spares],
            _UNGRADED,
        ),
        *_about(outdated, _OUTDATED),
    ]
    kept = replace(
        kept,
        quiz=quiz_code(record),
        title=record.title,
        sittings=tuple(merged.sittings),
        outranked=merged.outranked,
        passed=history.passed,
    )
    if not class_list.has_roster:
        kept = replace(kept, students={s.id: s.name for s in everyone.values()}, roster=class_list.roster)
    displaces = bool(merged.superseded or (files.withdrawn if choice else withdrawn)) or len(own) < count
    students = {student: attempts.get(key, []) for key, student in everyone.items()}
    holders = {
        (one.old.student, column, subject_of(boxes)): one.new_id
        for one in passed
        if (submission := questions.submission(one.old))
        for column, boxes in submission.boxes.items()
    }
    return Gathered(students, kept, notices, displaces, {row.student for row in merged.superseded}, holders)


def _on_passed(rows: list[Passed]) -> list[Notice]:
    changes = [f"{one.old.student} is now {one.new_id}" for one in rows]
    text = f"A row has another id, and your marks follow it: {some(changes)}."
    return [Notice("note", text)] if changes else []


def _listed(kept: Kept) -> dict[str, Student]:
    return {key: Student(key, name) for key, name in kept.students.items()}


def _source(path: Path, folder: Path) -> str:
    """The same for a file however it is named, and after the quiz's folder has moved."""
    path, folder = path.resolve(), folder.resolve()
    return ascii((path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix())


def _about(rows: list[Sitting], notice: Notice) -> list[Notice]:
    names = list(dict.fromkeys(map(label_of, rows)))
    return [replace(notice, text=notice.text.format(some(names, 3)))] if rows else []
