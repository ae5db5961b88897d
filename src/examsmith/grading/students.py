"""Telling which student a row of responses belongs to."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from examsmith.errors import InputError, quoted
from examsmith.grading.results import Student
from examsmith.model import Paper
from examsmith.notices import Notice
from examsmith.quiz.headings import are_names
from examsmith.quiz.ids import ROUNDED_ID, ids_beside_name, loose_id, name_key, name_words
from examsmith.quiz.kept import Kept, Sitting
from examsmith.quiz.record import Platform, Record, Roster
from examsmith.sheets.store import Scans


class Lookup:
    """Finds people by an id, login or email address, or by name."""

    def __init__(self, people: Mapping[Student, Sequence[str]]) -> None:
        self._own = {person.id: person for person in people}
        self._exact: dict[str, list[Student]] = defaultdict(list)
        self._loose: dict[str, list[Student]] = defaultdict(list)
        self._names: dict[object, list[Student]] = defaultdict(list)
        for person, aliases in people.items():
            ids = dict.fromkeys([person.id, *aliases])
            for alias in ids:
                self._exact[alias].append(person)
            for alias in dict.fromkeys(map(loose_id, ids)):
                self._loose[alias].append(person)
            if key := name_key(person.name):
                self._names[key].append(person)

    def named(self, name: str) -> list[Student]:
        return self._names.get(name_key(name), [])

    def find(self, text: str, name: str, place: str) -> Student | None:
        """The one person with this id. The name settles a tie, and must not be someone else's."""
        matches, namesakes = self._loose.get(loose_id(text), []), self.named(name)
        if len(matches) > 1:
            exact = [self._own[text]] if text in self._own else self._exact.get(text, [])
            agreed = [person for person in matches if person in namesakes]
            matches = next((found for found in (agreed, exact) if len(found) == 1), matches)
        if len(matches) > 1:
            choices = " or ".join(map(str, matches[:3]))
            raise InputError(f"{place}: the id {quoted(text)} could be {choices}. Type it in full, as text.")
        if matches and matches[0].name and namesakes and matches[0] not in namesakes:
            raise InputError(
                f"{place}: the id {quoted(text)} is that of {matches[0]}, but the name is that of "
                f"{namesakes[0]}. Was one column sorted without the others?"
            )
        return matches[0] if matches else None


def _versions_were_sat(record: Record, earlier: Kept, scans: Scans) -> bool:
    """A version may since have become the paper of a student whose id is its number."""
    sat = {(loose_id(row.student), box.paper) for row in earlier.sittings for box in row.boxes[:1]}
    unenrolled = set(map(loose_id, earlier.students))
    shared = {paper for id, paper in sat if id in unenrolled and id != loose_id(paper)} - set(record.spares)
    return bool(shared) or not scans.papers.union(paper for _, paper in sat).isdisjoint(record.unowned)


class ClassList:
    """The roster's students or, for a quiz built as versions, whoever the responses name."""

    def __init__(self, record: Record, earlier: Kept, scans: Scans) -> None:
        self.record = record
        self.papers = {paper.id: paper for paper in record.papers}
        self.has_roster = bool(record.roster.students)
        owners = {Student(p.id, p.name): list(record.roster.aliases(p.id).values()) for p in record.papers}
        self.owners = Lookup(owners)
        self._enrolled = Lookup({s: ids for s, ids in owners.items() if s.id in record.roster.students})
        # Who has no grade if they hand nothing in, in the order of the outputs.
        self.expected = {
            s.id: s for s in owners if s.id in record.roster.students and s.id not in record.dropped
        }
        met = replace(earlier.roster, students=dict(earlier.roster.students))
        self.roster = record.roster if self.has_roster else met
        self._unowned, self._scanned = set(record.unowned), scans.students
        self._versions_were_sat = _versions_were_sat(record, earlier, scans)
        self.notices: list[Notice] = []
        # A spreadsheet drops the zeros that were bubbled or typed.
        known = {*self._scanned, *earlier.students}
        self._padded = {id.lstrip("0"): id for id in sorted(known) if id.lstrip("0") not in known}

    def note(self, text: str) -> None:
        self.notices.append(Notice("note", text))

    def identify(self, ids: Sequence[str], name: str, place: str) -> Student:
        """The student whom a platform or scanner names. The ids come most trusted first."""
        ids = [text for text in ids if text]
        if not self.has_roster:
            if not ids and not name:
                raise InputError(f"{place}: there is no id or name to tell whose answers these are.")
            return Student(self._padded.get(ids[0], ids[0]) if ids else name, name)
        namesakes = self._enrolled.named(name)
        # The papers of a bare list of names are merely numbered, so there a name is the better clue.
        if len(namesakes) == 1 and are_names(self.roster.identifiers):
            return namesakes[0]
        for text in ids:
            if student := self._enrolled.find(text, name, place):
                return self.known_as(student, name, place)
        if len(namesakes) != 1:
            raise self.stranger(ids[0] if ids else "", name, place)
        self.note(f"{place}: no id is on the roster, so the name was matched to {namesakes[0]}.")
        return namesakes[0]

    def enrolled_id(self, id: str, place: str) -> str:
        """What a roster that came after their answers calls a student, if it has them."""
        student = self._enrolled.find(id, "", place)
        return student.id if student else id

    def check_enrolled(self, row: Sitting, present: Collection[str]) -> None:
        """That roster may show an id to be a slip, and would refuse the row if it were read now."""
        if self._enrolled.find(row.student, row.name, row.place):
            return
        if any(namesake.id not in present for namesake in self._enrolled.named(row.name)):
            raise self.stranger(row.student, row.name, row.place)

    def known_as(self, student: Student, name: str, place: str) -> Student:
        """The student whom an id names, with a notice if the name beside it has nothing of theirs."""
        theirs, given = set(name_words(student.name)), name_words(name)
        if theirs and given and theirs.isdisjoint(given):
            self.note(f"{place}: {quoted(name)} has the id of {student}, and is graded as them.")
        return student

    def borrower(self, spare: Student, name: str, place: str) -> Student:
        """Who sat a spare paper: the student whose id, name or both are typed as its name."""
        if student := self._enrolled.find(name, "", place):
            return student
        if len(namesakes := self._enrolled.named(name)) == 1:
            return namesakes[0]
        for word, rest in ids_beside_name(name):
            if student := self._enrolled.find(word, rest, place):
                return self.known_as(student, rest, place)
        if self.has_roster:
            cause = f"{quoted(name)} names no one student on the roster" if name else "there is no name"
            text = f"{place}: {cause}, so these answers are graded as {spare.id}."
            self.notices.append(
                Notice("spare", text, "Type the student's id as the name.", papers=(spare.id,))
            )
        return Student(spare.id, name)

    def may_have_had_a_version(self, student: Student) -> bool:
        """A roster that came after a sitting gave everyone a new paper, which they may never have seen."""
        is_enrolled = student.id in self.record.roster.students
        return self._versions_were_sat and is_enrolled and student.id not in self._scanned

    def paper(self, text: str, owner: Student | None, place: str) -> Paper:
        """The paper that a cell names: a version, or a paper's id."""
        # Marks were given on that very paper, and not on a student's copy of it.
        if self._versions_were_sat and text in self._unowned:
            return self.papers[text]
        own = [self.papers[owner.id]] if owner else []
        if paper := next(
            (p for p in (*own, *self.papers.values()) if loose_id(p.version) == loose_id(text)), None
        ):
            return paper
        if (holder := self.owners.find(text, "", place)) is None:
            raise InputError(f"{place}: this quiz has no paper {quoted(text)}.")
        return self.papers[holder.id]

    def stranger(self, text: str, name: str, place: str) -> InputError:
        who = " ".join(quoted(word) for word in (text, name) if word)
        if ROUNDED_ID.fullmatch(text):
            advice = "A spreadsheet has rounded the id. Format the column as text and type it again."
        elif namesakes := self.owners.named(name):
            advice = f"Is it {' or '.join(map(str, namesakes[:3]))}? Correct the id."
        else:
            advice = (
                "Correct the id, or add the student to the roster and build again. Is this the right quiz?"
            )
        return InputError(f"{place}: unknown student {who or 'with no id or name'}. {advice}")

    def enrol(self, student: Student, platform: Platform, identity: dict[str, str]) -> None:
        """With no roster, keep the platform's own identity columns, so that grades can go back to it."""
        if self.has_roster:
            return
        if not self.roster.students:
            self.roster = Roster(platform, tuple(identity), (), {})
        self.roster.students[student.id] = tuple(identity.get(column, "") for column in self.roster.columns)
