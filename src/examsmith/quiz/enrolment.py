"""Who gets a paper: everyone in the record, then late students, further versions and spares."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from examsmith.notices import Notice
from examsmith.phrases import some
from examsmith.quiz.options import HANDED_OUT, BuildOptions
from examsmith.quiz.recognition import Recognition
from examsmith.quiz.record import Record, Roster, holder
from examsmith.quiz.roster import ClassList
from examsmith.quiz.roster.rows import Student


class Seat(Struct, frozen=True):
    id: str
    name: str
    # Keys this paper's random numbers.
    key: str
    section: str = ""
    version: str = ""

    @property
    def holder(self) -> str:
        """Whose problems it has: its version's, or its own."""
        return self.version or self.id


class Enrolment:
    """The record's papers, in their order, brought up to date with who is in the class now."""

    def __init__(
        self, record: Record, roster: ClassList | None, options: BuildOptions, in_use: Collection[str]
    ) -> None:
        """With a roster, papers that are `in_use` by other students stay, though it does not list them."""
        self._record = record
        self.seats = {
            p.id: Seat(p.id, p.name, p.version or p.id, p.section, p.version) for p in record.papers
        }
        self.roster, self.spares, self.dropped = record.roster, record.spares, record.dropped
        self.versions, self.reassigned = record.versions, dict(record.reassigned)
        # Recorded papers that the class list or the versions no longer ask for.
        self._unlisted: list[str] = []
        self.notices = list(roster.notices if roster else ())
        # What would give a student another paper, or a paper another student.
        self.objections: list[Notice] = []
        if roster:
            self._add_class(roster, options.versions, options.renamed)
        elif options.versions or not record.papers:
            self._add_versions(options.versions or 1)
        self._add_spares(options.spares)
        staying = in_use if self.roster.students else ()
        gone = tuple(id for id in self._unlisted if options.replace and id not in staying)
        if kept := tuple(id for id in self._unlisted if id not in gone):
            why = ", since other students may have had their questions" * options.replace
            text = f"Kept the papers that are no longer listed{why}: {some(kept)}."
            self.notices.append(Notice("papers-unlisted", text, papers=kept))
        if gone:
            text = f"Removed the papers that are no longer listed: {some(gone)}."
            self.objections.append(Notice("papers-unlisted", text, papers=gone))
            self._remove(gone)
        if record.papers and (added := tuple(seat.id for seat in self._newcomers())):
            self.notices.append(
                Notice("papers-added", f"Added papers, at the end: {some(added)}.", papers=added)
            )

    def _add_versions(self, versions: int) -> None:
        self._list(
            [Seat(str(n), "", str(n)) for n in range(1, versions + 1) if str(n) not in self.seats], versions
        )

    def _add_spares(self, spares: int) -> None:
        """Add spares until there are this many."""
        ids = (spare for n in count(1) if (spare := f"spare-{n}") not in self.seats)
        for _ in range(spares - len(self.spares)):
            spare = next(ids)
            self.seats[spare] = Seat(spare, "", spare)
            self.spares += (spare,)

    def _add_class(self, listed: ClassList, versions: int | None, renamed: Collection[str]) -> None:
        known = Recognition(self._record, listed, renamed)
        self.notices += known.notices
        self.objections += known.doubts
        self.reassigned |= {paper_id: self.reassigned.get(paper_id, 0) + 1 for paper_id in known.reassigned}
        students = known.students
        has_sections = len({student.section for student in students.values()}) > 1
        self._list([self._seat(paper_id, s, has_sections, listed) for paper_id, s in students.items()])
        self.spares = tuple(spare for spare in self.spares if spare not in students)
        self.dropped = tuple(paper_id for paper_id in self._unlisted if paper_id in self.roster.students)
        cells = {paper_id: self._recorded_cells(paper_id, listed) for paper_id in self.dropped}
        for paper_id, student in students.items():
            # A roster that has been through Excel has lost zeros that the gradebook needs.
            pairs = zip(self._recorded_cells(paper_id, listed), student.cells, strict=True)
            cells[paper_id] = tuple(old if old and old.lstrip("0") == new else new for old, new in pairs)
        self.roster = Roster(listed.platform, listed.columns, listed.identifiers, cells, listed.other_columns)
        self.versions = versions or self.versions
        if self.versions:
            self._deal_versions(students)

    def in_print_order(self) -> list[Seat]:
        """Recorded papers keep their places."""
        return [self.seats[p.id] for p in self._record.papers if p.id in self.seats] + self._newcomers()

    def _newcomers(self) -> list[Seat]:
        """By section, and spares last."""
        old = {paper.id for paper in self._record.papers}
        new = (seat for seat in self.seats.values() if seat.id not in old)
        return sorted(new, key=lambda seat: (not seat.section, _natural(seat.section)))

    def _remove(self, paper_ids: Collection[str]) -> None:
        for paper_id in paper_ids:
            del self.seats[paper_id]
        students = {key: cells for key, cells in self.roster.students.items() if key in self.seats}
        self.roster = replace(self.roster, students=students)
        self.dropped = tuple(paper_id for paper_id in self.dropped if paper_id in self.seats)

    def _seat(self, paper_id: str, student: Student, has_sections: bool, listed: ClassList) -> Seat:
        old = self.seats.get(paper_id, Seat(paper_id, "", ""))
        section = (student.section if has_sections else "") if listed.section_column else old.section
        # A list of names has no ids, and its numbers depend on its order.
        key = old.version or student.id or student.name
        return Seat(paper_id, student.name or old.name, key, section, old.version)

    def _list(self, seats: list[Seat], versions: int = 0) -> None:
        wanted = {*(seat.id for seat in seats), *self.spares, *map(str, range(1, versions + 1))}
        self._unlisted = [paper_id for paper_id in self.seats if paper_id not in wanted]
        self.seats |= {seat.id: seat for seat in seats}

    def _deal_versions(self, students: Collection[str]) -> None:
        """Each newcomer gets the version that is rarest in their section, and then in the class."""
        names = [str(n) for n in range(1, self.versions + 1)]
        seats, valid = [self.seats[paper_id] for paper_id in students], set(names)
        in_class = Counter(seat.version for seat in seats)
        in_section = Counter((seat.section, seat.version) for seat in seats)
        recorded = {paper.id: holder(paper) for paper in self._record.papers}
        moved = []
        for seat in seats:
            if seat.version in valid:
                continue
            if (version := recorded.get(seat.id, "")) not in valid:
                version = min(names, key=lambda name: (in_section[seat.section, name], in_class[name]))
                moved += [seat.id] * (seat.id in recorded)
            in_class[version] += 1
            in_section[seat.section, version] += 1
            self.seats[seat.id] = replace(seat, key=version, version=version)
        if moved:
            text = f"These papers get other numbers, those of one of {self.versions} versions: {some(moved)}."
            self.objections.append(Notice("papers-change", text, HANDED_OUT, papers=tuple(moved)))

    def _recorded_cells(self, paper_id: str, listed: ClassList) -> tuple[str, ...]:
        cells = dict(zip(self.roster.columns, self.roster.students.get(paper_id, ()), strict=False))
        return tuple(cells.get(heading, "") for heading in listed.columns)


def _natural(section: str) -> list[str]:
    """Sorts Section 2 before Section 10."""
    return [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", section.casefold())]
