"""From a page of the pile to the sheets of this quiz that are on it."""

import contextlib
import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from examsmith.errors import InputError
from examsmith.lms.tags import problem_code
from examsmith.model import Paper
from examsmith.notices import Notice
from examsmith.phrases import student_label
from examsmith.quiz.record import Record, read_record
from examsmith.scanning.finding import Corners, find_codes, is_blank
from examsmith.scanning.pages import Loader
from examsmith.scanning.reading import read_side
from examsmith.sheets import UNREAD, codes
from examsmith.sheets.form import Form, possible_forms
from examsmith.sheets.geometry import ID_FIELD, sides
from examsmith.sheets.store import OUTDATED, Reading, Sheet


class Page(Struct, frozen=True):
    """A blank page has no sheets and no notices."""

    sheets: list[Sheet]
    notices: list[Notice]


class _Printing:
    """The sheets that one record may have printed."""

    def __init__(self, record: Record) -> None:
        self.problems = {
            (codes.paper_stamp(p), codes.questions_stamp(p)): problem_codes(p) for p in record.papers
        }
        self.forms = {codes.form_stamp(form): form for form in possible_forms(record.papers)}

    def find(self, code: codes.Code) -> tuple[Form, dict[str, str]] | None:
        """The sheet's form, and the code of the problem that each part answers."""
        form, problems = self.forms.get(code.form), self.problems.get((code.paper, code.questions))
        return (form, problems) if form and problems and code.side < len(sides(form, code.layout)) else None


class PageReader:
    """Safe to share between threads. Each sheet's picture goes into `pictures`, to keep memory flat."""

    def __init__(self, record: Record, pictures: Path, replaced: Sequence[Path] = ()) -> None:
        """`replaced` has the folders of the quiz's earlier records."""
        self.pictures, self.quiz, self.replaced = pictures, codes.quiz_stamp(record.seed), replaced
        self.owners = {codes.paper_stamp(paper): paper for paper in record.papers}
        self.printing, self.unowned = _Printing(record), set(record.unowned)

    @cached_property
    def earlier(self) -> list[_Printing]:
        found = []
        for folder in self.replaced:
            with contextlib.suppress(InputError):
                found.append(_Printing(read_record(folder)))
        return found

    def read(self, load: Loader, place: str) -> Page:
        picture = load()
        found: list[Sheet | Notice] = []
        for code, corners in find_codes(picture).items():
            found += self._sheet(picture, code, corners, place)
        if not found and not is_blank(picture):
            found = [Notice("no-code", place)]
        return Page([s for s in found if isinstance(s, Sheet)], [n for n in found if isinstance(n, Notice)])

    def _sheet(
        self, picture: Image.Image, code: codes.Code, corners: Corners, place: str
    ) -> list[Sheet | Notice]:
        paper = self.owners.get(code.paper)
        if code.quiz != self.quiz or paper is None:
            return [Notice("other-quiz", f"{place} is a sheet of another quiz, so it was not read.")]
        whose = f"{place}, the sheet of {student_label(paper.id, paper.name)},"
        printed = self.printing.find(code) or next(filter(None, (e.find(code) for e in self.earlier)), None)
        if printed is None:
            cause = "for another quiz with the same seed, or before a change whose earlier record is gone"
            return [Notice("outdated", f"{whose} was not read: it was printed {cause}.")]
        form, asked = printed
        if (side := read_side(picture, corners, sides(form, code.layout)[code.side])) is None:
            return [Notice("unreadable", f"{whose} cannot be read. Scan it again, whole, flat and in grey.")]
        name = f"{hashlib.sha256(side.picture).hexdigest()[:20]}.jpg"
        (self.pictures / name).write_bytes(side.picture)
        problems = problem_codes(paper)
        readings = {
            key: replace(r if asked[key] == now else Reading(UNREAD, r.crops, OUTDATED), problem=now)
            for key, r in side.readings.items()
            if (now := problems.get(key))
        }
        sheet = Sheet(paper.id, paper.id, code.questions, code.side, place, name, readings)
        if not form.shared:
            # Printed beside a roster's sheets, a version has no grid for a student number.
            return [replace(sheet, nameless=paper.id in self.unowned)]
        own_id = side.readings[ID_FIELD.key]
        if own_id.text.isdigit():
            return [replace(sheet, student=own_id.text)]
        message = f"{place}: the student number cannot be read ({own_id.doubt}). Type it as that row's id."
        return [replace(sheet, nameless=True), *[Notice("no-id", message)] * bool(own_id.doubt)]


def problem_codes(paper: Paper) -> dict[str, str]:
    coded = ((problem, problem_code(problem)) for problem in paper.problems)
    return {f"{problem.id}.{part.name}": code for problem, code in coded for part in problem.parts}
