"""Which recorded paper each student on a roster has, and where that is in doubt."""

from collections.abc import Collection
from itertools import count

from examsmith.errors import InputError, quoted
from examsmith.notices import Notice
from examsmith.quiz.headings import are_names, plain_heading, role_of
from examsmith.quiz.ids import IdIndex, loose_id, may_be_same_person, name_words, same_person
from examsmith.quiz.record import Record
from examsmith.quiz.roster import ClassList
from examsmith.quiz.roster.rows import Student

# Comparing each newcomer's name with each leaver's is for a few corrections, and not for another class.
_MOST_COMPARISONS = 40_000


class Recognition:
    """`renamed` holds the papers whose students, on the instructor's word, are the same under new details."""

    def __init__(self, record: Record, listed: ClassList, renamed: Collection[str]) -> None:
        self._names = {paper.id: paper.name for paper in record.papers}
        self._roster, self._listed = record.roster, listed
        self._renamed = set(map(self._paper_id, renamed))
        self._numbered = bool(record.roster.students) and are_names(record.roster.identifiers)
        # By paper id, in the roster's order.
        self.students: dict[str, Student] = {}
        # Papers whose id is now another person's.
        self.reassigned: list[str] = []
        self.doubts: list[Notice] = []
        self.notices: list[Notice] = []
        self._assign()
        self._compare_names()

    def _paper_id(self, typed: str) -> str:
        if (found := IdIndex(self._names).find(typed)) is None:
            raise InputError(f"cannot rename: no paper has the id {quoted(typed)}")
        return found

    def _assign(self) -> None:
        students = self._listed.students
        found = self._by_clues()
        found |= self._by_likeness([s for s in students if s not in found], set(found.values()))
        taken = {*self._names, *(student.id for student in students)}
        numbers = (str(n) for n in count(1) if str(n) not in taken)
        for student in students:
            is_free = student.id and student.id not in self._names
            self.students[found.get(student) or (student.id if is_free else next(numbers))] = student

    def _clues(self, student: Student) -> list[tuple[str, str]]:
        """The surest first."""
        by_name = self._numbered or not student.id
        cells = zip(self._listed.columns, student.cells, strict=True)
        aliases = [(plain_heading(h), loose_id(c)) for h, c in cells if c and h in self._listed.identifiers]
        return [("paper name", student.name)] if by_name else [("paper id", loose_id(student.id)), *aliases]

    def _recorded_clues(self, paper_id: str) -> set[tuple[str, str]]:
        aliases = {(plain_heading(h), loose_id(c)) for h, c in self._roster.aliases(paper_id).items()}
        return {("paper id", loose_id(paper_id)), ("paper name", self._names[paper_id]), *aliases}

    def _by_clues(self) -> dict[Student, str]:
        owners: dict[tuple[str, str], set[str]] = {}
        for paper_id in self._names:
            for clue in self._recorded_clues(paper_id):
                owners.setdefault(clue, set()).add(paper_id)
        students = self._listed.students
        found = {s: s.id for s in students if s.id in self._names and not self._numbered}
        taken = set(found.values())
        for student in students:
            for clue in () if student in found else self._clues(student):
                if len(papers := owners.get(clue, set())) == 1 and not papers & taken:
                    found[student] = min(papers)
                    taken |= papers
                    break
        return found

    def _by_likeness(self, newcomers: list[Student], taken: set[str]) -> dict[Student, str]:
        """Newcomers who are students that seem to have left, under a corrected name or id."""
        leavers = [paper_id for paper_id in self._roster.students if paper_id not in taken]
        if len(leavers) * len(newcomers) > _MOST_COMPARISONS:
            return {}
        found: dict[Student, str] = {}
        for paper_id in leavers:
            name, free = self._names[paper_id], [student for student in newcomers if student not in found]
            same = [s for s in free if name and s.name and same_person(name, s.name)]
            has_ids = not self._numbered and all(student.id for student in free)
            alike = same if same or has_ids else [s for s in free if may_be_same_person(name, s.name)]
            if paper_id in self._renamed and len(alike or free) == 1:
                found[(alike or free)[0]] = paper_id
            elif len(same) == 1 and not has_ids:
                found[same[0]] = paper_id
            elif alike:
                who = f"{quoted(alike[0].name)} {alike[0].id}".strip()
                self._doubt(
                    paper_id, f"{quoted(name)} of paper {paper_id} has left the roster, and {who} is new."
                )
        return found

    def _compare_names(self) -> None:
        holders = {name_words(name): paper_id for paper_id, name in self._names.items() if name}
        for paper_id, student in self.students.items():
            name = self._names.get(paper_id)
            if name is None or student.name in ("", name):
                continue
            change = f"Paper {paper_id} was for {quoted(name) if name else 'no one'}"
            change += f" and is now for {quoted(student.name)}"
            words = name_words(student.name)
            # A name that has moved means that the ids have shifted, however like the old one it is.
            moved = words != name_words(name) and words in holders
            known = same_person(name, student.name) or self._has_same_address(paper_id, student)
            if paper_id in self._renamed or (known and not moved):
                self.notices.append(Notice("renamed", f"{change}.", papers=(paper_id,)))
            else:
                self.reassigned.append(paper_id)
                self._doubt(paper_id, f"{change}, who had paper {holders[words]}." if moved else f"{change}.")

    def _has_same_address(self, paper_id: str, student: Student) -> bool:
        """Whether a login or email address, besides the paper's id, says that this is the same student."""
        shared = self._recorded_clues(paper_id).intersection(self._clues(student))
        return any(role_of(h) in ("login", "email") and alias != loose_id(paper_id) for h, alias in shared)

    def _doubt(self, paper_id: str, text: str) -> None:
        advice = "For the same student, give the paper's id to `renamed`. For another student, add `replace`."
        self.doubts.append(Notice("same-student", text, advice, "renamed", papers=(paper_id,)))
