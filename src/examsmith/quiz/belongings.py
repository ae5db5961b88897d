"""Whatever belongs to a question goes when the question does: typed answers, scans and overrides."""

import contextlib
from pathlib import Path

from msgspec import Struct

from examsmith.errors import InputError
from examsmith.files.folder import Folder
from examsmith.notices import Notice
from examsmith.phrases import counted, some
from examsmith.quiz.carried_overrides import remaining_overrides, rescaled
from examsmith.quiz.outdated import Outdated
from examsmith.quiz.overrides import OVERRIDES_NAME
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
    notices: list[Notice] = []

    def displace(self, path: Path, content: bytes, count: int, what: str) -> None:
        text = f"{path} has {count} {what}(s) to questions that this changes or removes."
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
    if (outdated.anything or outdated.reweighted) and (path := folder / OVERRIDES_NAME).exists():
        text, count = remaining_overrides(path, outdated, sat)
        if count:
            carried.displace(path, text.encode(), count, "override")
        text, count = rescaled(text, path, outdated.reweighted)
        if count:
            carried.contents[path.name] = text.encode()
            carried.to_keep.append(path.name)
            message = f"Your {counted(count, 'mark')} in {path} will keep the same share of the new points."
            carried.notices.append(Notice("note", message))
    if written := sorted(outdated.written & outdated.reweighted.keys()):
        text = f"Points typed for {some(written)} in the response sheet or {SCANNED_NAME} keep their share."
        carried.notices.append(Notice("note", f"{text} In any other table, type them again."))
    return carried


def _other_tables(folder: Path) -> list[str]:
    names = sorted(path.name for path in folder.iterdir() if path.suffix.lower() in (".csv", ".xlsx"))
    outputs = Folder(folder)
    return [name for name in outputs.existing(names) if name not in WORK_NAMES and not outputs.wrote(name)]
