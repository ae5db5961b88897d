"""Which earlier rows a run's files correct, and which they add to. Rows that could be either are doubts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from examsmith.grading.likeness import (
    Rows,
    cells_of,
    line_of,
    mostly_agree,
    name_of,
    paper_of,
    student_of,
    work_of,
)
from examsmith.grading.passing import Passed, passed_rows
from examsmith.grading.sittings import current
from examsmith.phrases import student_label
from examsmith.quiz.ids import loose_id
from examsmith.quiz.kept import Earlier, Sitting
from examsmith.sheets import SCANNED_NAME

# Two lots of students do not give the same answers, row for row, in so many different ways.
_TELLING_ROWS = 4


def _by_source(rows: Sequence[Sitting]) -> dict[str, list[Sitting]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.source].append(row)
    return grouped


def _whose_work(row: Sitting) -> object:
    return row.student, work_of(row)


def _id_as_resaved(row: Sitting) -> str:
    return loose_id(row.student)


class Corrections:
    """A file graded again replaces what it said before. Any other file adds to the class."""

    def __init__(
        self,
        earlier: Sequence[Sitting],
        new: Sequence[Sitting],
        sources: Collection[str],
        spares: Collection[str],
        choice: Earlier | None,
    ) -> None:
        self.earlier, self.new, self.sources = earlier, new, sources
        self.run = 1 + max((row.run for row in earlier), default=0)
        self._spares, self._replaces = spares, choice == "replace"
        # The earlier rows that are still there, and those that a file has dropped.
        self.staying = [row for row in earlier if row.source not in sources]
        self.withdrawn: list[Sitting] = []
        self.passed: list[Passed] = []
        # For each file, the earlier files of which it is a copy, perhaps with changes.
        self.originals: dict[str, set[str]] = defaultdict(set)
        self.doubts: list[str] = []
        before, arrived = _by_source(earlier), _by_source(new)
        others = _by_source(self.staying)
        for source in sources:
            self._reread(source, before[source], arrived[source])
            known = Rows(arrived[source])
            for other, rows in others.items():
                if sum(bool(known.like(row, _whose_work)) for row in rows) > max(1, len(rows) / 2):
                    self.originals[source].add(other)
        if others:
            self._look_in_other_files(others)

    def _reread(self, source: str, was: list[Sitting], now: list[Sitting]) -> None:
        named = {row.student for row in now}
        missing = [row for row in was if row.student not in named]
        if 2 * len(missing) <= len(was) or self._is_corrected(was, missing, now):
            self.withdrawn += missing
            self.passed += passed_rows(was, now, self._spares)
        else:
            # Other students, so this is another file under the same name.
            self.staying += [replace(row, source=f"{source}#{self.run}") for row in missing]

    def _is_corrected(self, was: list[Sitting], missing: list[Sitting], now: list[Sitting]) -> bool:
        """For a file that has lost most of its ids."""
        known = {row.student for row in was}
        newcomers = Rows(row for row in now if row.student not in known)
        found = [
            (old, alike[0])
            for old in missing
            if (alike := self._with_its_name_or_spare(old, newcomers) or newcomers.like(old, work_of))
        ]
        if len(found) < len(missing):
            return False
        typed = Counter(map(cells_of, was))
        if len(typed) >= _TELLING_ROWS and typed <= Counter(map(cells_of, now)):
            return True
        unsure = [(old, row) for old, row in found if not self._is_sure(old, row)]
        self._doubt(unsure)
        return self._replaces or not unsure

    def _with_its_name_or_spare(self, old: Sitting, rows: Rows) -> list[Sitting]:
        named = rows.like(old, name_of) if old.name else []
        return named + rows.like(old, paper_of) if paper_of(old) in self._spares else named

    def _is_sure(self, old: Sitting, row: Sitting) -> bool:
        """`scan` only ever adds to its table, and a spare with no name was nobody's."""
        is_scanned = old.source == ascii(SCANNED_NAME) or any(box.sheet for box in old.boxes)
        has_its_name = bool(old.name) and name_of(old) == name_of(row)
        return is_scanned or has_its_name or old.student in self._spares

    def _look_in_other_files(self, others: dict[str, list[Sitting]]) -> None:
        """A file may have been corrected and saved under another name."""
        arriving, earlier = {row.student for row in self.new}, Rows(self.earlier)
        newcomers = Rows(
            row
            for row in self.new
            if all(
                old.source != row.source and work_of(old) != work_of(row)
                for old in earlier.like(row, student_of)
            )
        )
        pairs = [
            (old, row)
            for old in current(self.earlier)
            if old.source in others and old.student not in arriving and old.student not in self._spares
            if (row := next(self._copies(old, newcomers), None))
        ]
        self._doubt(pairs)
        if self._replaces:
            gone = {id(old) for old, _ in pairs}
            self.staying = [row for row in self.staying if id(row) not in gone]
            self.withdrawn += [old for old, _ in pairs]
            self.passed += [Passed(old, row.student) for old, row in pairs]

    def _copies(self, old: Sitting, rows: Rows) -> Iterator[Sitting]:
        """Equal answers alone say little, since the right ones are all equal."""
        yield from rows.like(old, _id_as_resaved)
        yield from (row for row in self._with_its_name_or_spare(old, rows) if mostly_agree(old, row))
        for row in rows.like(old, line_of):
            if old.source in self.originals[row.source] and work_of(old) == work_of(row):
                yield row

    def _doubt(self, pairs: Sequence[tuple[Sitting, Sitting]]) -> None:
        self.doubts += [
            f"{row.place}: the answers of {student_label(row.student, row.name)} may be those that were "
            f"graded earlier for {student_label(old.student, old.name)}."
            for old, row in pairs
        ]
