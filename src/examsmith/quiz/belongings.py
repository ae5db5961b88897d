"""Whatever belongs to a question goes when the question does: typed answers, scans and overrides."""

import contextlib
from pathlib import Path

from msgspec import Struct

from examsmith.errors import InputError
from examsmith.files.folder import Folder
from examsmith.notices import Notice
from examsmith.quiz.ids import loose_id
from examsmith.quiz.kept import answered
from examsmith.quiz.outdated import Outdated
from examsmith.quiz.overrides import (
    OVERRIDES_NAME,
    edited,
    entries,
    overrides_text,
    student_and_subject,
    with_drop,
)
from examsmith.quiz.record import Record
from examsmith.quiz.sheet import SHEET_NAMES, AnswerFile
from examsmith.sheets import SCANNED_NAME

WORK_NAMES = (*SHEET_NAMES, SCANNED_NAME, OVERRIDES_NAME)


class Belongings(Struct):
    """The instructor's files, as they must be to go with a new record."""

    # By name, those that change.
    contents: dict[str, bytes] = {}
    # Those of which a copy must be set aside.
    to_keep: list[str] = []
    # One for each that loses work.
    objections: list[Notice] = []

    def displace(self, path: Path, content: bytes, count: int, what: str) -> None:
        text = f"{path} has {count} {what}(s) to questions that this changes."
        advice = "Add `replace` to set that work aside, or build into another folder."
        self.objections.append(Notice("work-displaced", text, advice))
        self.contents[path.name] = content
        self.to_keep.append(path.name)


def carry_over(folder: Path, old: Record, new: Record) -> Belongings:
    outdated, carried = Outdated(old, new), Belongings()
    sat: dict[str, set[str]] = {}
    others = _other_tables(folder) if old.papers and outdated.anything else []
    for name in (*SHEET_NAMES, SCANNED_NAME, *others):
        file = AnswerFile(folder / name, outdated, lists_everyone=name in SHEET_NAMES)
        # Another table may be a copy of the response sheet, or anything else.
        with contextlib.suppress(*[InputError] * (name in others)):
            content = file.updated()
            if content and file.displaced:
                carried.displace(folder / name, content, file.displaced, "typed answer")
            elif content and name not in others:
                carried.contents[name] = content
                carried.to_keep += [name] * file.loses_formatting
        for student, paper_id in file.sat:
            sat.setdefault(student, set()).add(paper_id)
    if outdated.anything and (path := folder / OVERRIDES_NAME).exists():
        content, count = _remaining_overrides(path, outdated, sat)
        if count:
            carried.displace(path, content, count, "override")
    return carried


def _other_tables(folder: Path) -> list[str]:
    names = sorted(path.name for path in folder.iterdir() if path.suffix.lower() in (".csv", ".xlsx"))
    outputs = Folder(folder)
    return [name for name in outputs.existing(names) if name not in WORK_NAMES and not outputs.wrote(name)]


def _remaining_overrides(path: Path, outdated: Outdated, sat: dict[str, set[str]]) -> tuple[bytes, int]:
    """The file's new content, and how many entries it loses.

    An override is on the question that the student was graded on. Before any grading, it is on the paper that
    a sheet says they `sat`, or else on their own.
    """
    codes: dict[tuple[str, str], set[str]] = {}
    for student, column, code in answered(path.parent):
        codes.setdefault((loose_id(student), column), set()).add(code)

    def is_gone(typed: str, column: str) -> bool:
        typed, subject = student_and_subject(typed)
        own = outdated.paper_of(typed)
        student = loose_id(own or typed)
        if own in outdated.left:
            return True
        if graded_on := {subject.partition(".")[0]} if subject else codes.get((student, column)):
            return not graded_on <= outdated.codes
        return any(outdated.on_paper(paper_id, column) for paper_id in sat.get(student) or [own or ""])

    text = overrides_text(path)
    drop, found = entries(text, path)
    gone = {key for key in found if is_gone(*key[1:])}
    text = edited(text, gone, {}, path)
    if (still := [column for column in drop if not outdated.on_every_paper(column)]) != drop:
        text = with_drop(text, still)
    return text.encode(), len(gone) + len(drop) - len(still)
