"""Who gets a paper: everyone in the record, then late students, further versions and spares."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from examsmith.errors import quoted
from examsmith.quiz.headings import plain_heading
from examsmith.quiz.ids import loose_id, same_person
from examsmith.quiz.record import Record, Roster
from examsmith.quiz.roster import ClassList, Student


class Seat(Struct, frozen=True):
    id: str
    name: str
    # Keys this paper's random numbers.
    key: str


class Enrolment:
    """Starts as the record's papers, in their order, and is then told who is in the class now."""

    def __init__(self, record: Record) -> None:
        self.seats = {paper.id: Seat(paper.id, paper.name, paper.id) for paper in record.papers}
        self.roster, self.spares, self.dropped = record.roster, record.spares, record.dropped
        # Recorded papers that the class list or the versions no longer ask for.
        self.unlisted: list[str] = []
        self.notes: list[str] = []
        # What would hand a recorded paper to another student.
        self.conflicts: list[str] = []

    def add_versions(self, versions: int) -> None:
        self._list([Seat(str(n), "", str(n)) for n in range(1, versions + 1)])

    def add_spares(self, spares: int) -> None:
        """Add spares until there are this many."""
        ids = self._unused_ids("spare-")
        for _ in range(spares - len(self.spares)):
            spare = next(ids)
            self.seats[spare] = Seat(spare, "", spare)
            self.spares += (spare,)

    def add_class(self, listed: ClassList) -> None:
        ids = self._paper_ids(listed)
        students = dict(zip(ids, listed.students, strict=True))
        self._note_new_names(students)
        # A list of names has no ids, and its numbers depend on its order.
        self._list([Seat(paper_id, s.name, s.id or s.name) for paper_id, s in students.items()])
        self.spares = tuple(spare for spare in self.spares if spare not in students)
        self.dropped = tuple(paper_id for paper_id in self.unlisted if paper_id in self.roster.students)
        cells = {paper_id: self._recorded_cells(paper_id, listed) for paper_id in self.dropped}
        for paper_id, student in students.items():
            # A roster that has been through Excel has lost zeros that the gradebook needs.
            pairs = zip(self._recorded_cells(paper_id, listed), student.cells, strict=True)
            cells[paper_id] = tuple(old if old and old.lstrip("0") == new else new for old, new in pairs)
        self.roster = Roster(listed.platform, listed.columns, listed.identifiers, cells)

    def remove_unlisted(self) -> None:
        for paper_id in self.unlisted:
            del self.seats[paper_id]
        students = {key: cells for key, cells in self.roster.students.items() if key in self.seats}
        self.roster = Roster(self.roster.platform, self.roster.columns, self.roster.identifiers, students)
        self.dropped = tuple(paper_id for paper_id in self.dropped if paper_id in self.seats)
        self.unlisted = []

    def _list(self, seats: list[Seat]) -> None:
        wanted = {seat.id for seat in seats} | set(self.spares)
        self.unlisted = [paper_id for paper_id in self.seats if paper_id not in wanted]
        self.seats |= {seat.id: seat for seat in seats if seat.name or seat.id not in self.seats}

    def _unused_ids(self, prefix: str) -> Iterator[str]:
        return (f"{prefix}{n}" for n in count(1) if f"{prefix}{n}" not in self.seats)

    def _recorded_cells(self, paper_id: str, listed: ClassList) -> tuple[str, ...]:
        cells = dict(zip(self.roster.columns, self.roster.students.get(paper_id, ()), strict=False))
        return tuple(cells.get(heading, "") for heading in listed.columns)

    def _paper_ids(self, listed: ClassList) -> list[str]:
        """Each student's recorded paper, found by id, login or email address, or else a new id."""
        owners: dict[tuple[str, str], set[str]] = {}
        for seat in self.seats.values():
            aliases = [(plain_heading(h), alias) for h, alias in self.roster.aliases(seat.id).items()]
            for heading, alias in [("paper id", seat.id), ("paper name", seat.name), *aliases]:
                owners.setdefault((heading, loose_id(alias)), set()).add(seat.id)
        taken = {student.id for student in listed.students if student.id in self.seats}
        numbers = self._unused_ids("")
        identifiers = {n: plain_heading(h) for n, h in enumerate(listed.columns) if h in listed.identifiers}

        def paper_id(student: Student) -> str:
            if student.id in self.seats:
                return student.id
            clues = [("paper id", student.id) if student.id else ("paper name", student.name)]
            if student.id:
                clues += [(heading, student.cells[n]) for n, heading in identifiers.items()]
            for heading, alias in clues:
                found = owners.get((heading, loose_id(alias)), set())
                if alias and len(found) == 1 and not found & taken:
                    taken.update(found)
                    return min(found)
            return student.id or next(numbers)

        return [paper_id(student) for student in listed.students]

    def _note_new_names(self, students: dict[str, Student]) -> None:
        holders = {seat.name: seat.id for seat in self.seats.values() if seat.name}
        for paper_id, student in students.items():
            seat = self.seats.get(paper_id)
            if seat is None or student.name in ("", seat.name):
                continue
            change = f"paper {paper_id} was for {quoted(seat.name) if seat.name else 'no one'}"
            change += f" and is now for {quoted(student.name)}"
            # A name that has moved means that the ids have shifted, however like the old one it is.
            if student.name in holders:
                self.conflicts.append(f"{change}, who had paper {holders[student.name]}")
            else:
                (self.notes if same_person(seat.name, student.name) else self.conflicts).append(change)
