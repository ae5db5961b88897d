"""Which earlier rows a run's files correct, and which they add to. Rows that could be either are doubts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from examsmith.grading.likeness import (
    Rows,
    cells_of,
    grouped,
    label_of,
    mostly_agree,
    name_of,
    paper_of,
    source_of,
    student_of,
    without,
    work_of,
)
from examsmith.grading.passing import Passed, passed_rows
from examsmith.grading.ranks import first_read
from examsmith.grading.sittings import current
from examsmith.quiz.ids import loose_id
from examsmith.quiz.kept import Earlier, Kept, Sitting
from examsmith.sheets import SCANNED_NAME

# Two lots of students do not give the same answers, row for row, in so many different ways.
_TELLING_ROWS = 4


def _whose_work(row: Sitting) -> object:
    return row.student, work_of(row)


def _id_as_resaved(row: Sitting) -> str:
    return loose_id(row.student)


def _file(row: Sitting) -> str:
    return row.place.rpartition(", row")[0]


def _is_copy(rows: Rows, original: Sequence[Sitting], is_known: bool) -> bool:
    """A resit repeats some rows too. A new file that repeats only a few is more likely a makeup."""
    shared = [old for old in original if rows.like(old, student_of)]
    alike = sum(bool(rows.like(old, _whose_work)) for old in shared)
    size = min(len(rows), len(original)) if is_known else len(original)
    is_most = alike > max(1, size / 2) or 0 < alike == len(rows) == len(original)
    return is_most and len(shared) - alike <= max(1, len(shared) / 4)


class Corrections:
    """A file graded again replaces what it said before. Any other file adds to the class."""

    def __init__(
        self,
        kept: Kept,
        new: Sequence[Sitting],
        sources: Collection[str],
        spares: Collection[str],
        choice: Earlier | None,
    ) -> None:
        self.earlier, self.outranked = kept.sittings, kept.outranked
        self.new, self.sources, self.choice = new, sources, choice
        self.run = 1 + max((max(row.run, row.retake) for row in self.earlier), default=0)
        self._spares, self._replaces = spares, choice == "replace"
        # The earlier rows that are still there, and those that a file has dropped.
        self.staying = [row for row in self.earlier if row.source not in sources]
        self.withdrawn: list[Sitting] = []
        self.passed: list[Passed] = []
        # For each file, the earlier files of which it is a copy, perhaps with changes.
        self.originals: dict[str, set[str]] = defaultdict(set)
        # New files under old names.
        self.renewed: set[str] = set()
        self.doubts: list[str] = []
        # The rows that counted in the last run, from files that this one does not read.
        self.counted = [row for row in current(self.earlier) if row.source not in sources]
        before, arrived = grouped(self.earlier, source_of), grouped(new, source_of)
        self._arriving = {row.student for row in new}
        self._unsettled = {id(row): row for row in self.counted}
        for source in sources:
            self._reread(source, before[source], now := arrived[source])
            is_known = bool(before[source]) or any(map(self._was_outranked, now))
            found = Rows(now)
            for other, rows in before.items():
                if other != source and _is_copy(found, rows, is_known):
                    self.originals[source].add(other)
                    if not is_known:
                        self._compare_copy(rows, now)
        if self._unsettled:
            self._look_in_other_files()

    def _was_outranked(self, row: Sitting) -> bool:
        return first_read(row, (), self.outranked)[0] is not None

    def _reread(self, source: str, was: list[Sitting], now: list[Sitting]) -> None:
        named = {row.student for row in now}
        missing = [row for row in was if row.student not in named]
        passed = passed_rows(was, now, self._spares)
        if 2 * len(missing) > len(was):
            is_corrected = self._is_corrected(was, missing, now)
        else:
            is_corrected = self._are_deleted(was, without(missing, [one.old for one in passed]), now)
        if is_corrected:
            self.withdrawn += missing
            self.passed += passed
        else:
            self.renewed.add(source)
            self.staying += [replace(row, source=f"{source}#{self.run}") for row in missing]

    def _are_deleted(self, was: list[Sitting], gone: list[Sitting], now: list[Sitting]) -> bool:
        """If little else is as it was, the file may have been typed over."""
        rows = Rows(now)
        alike = (any(mostly_agree(old, row) for row in rows.like(old, student_of)) for old in was)
        if not gone or sum(alike) >= len(gone):
            return True
        self.doubts += [f"{_file(old)} no longer has the answers of {label_of(old)}." for old in gone]
        return self._replaces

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

    def _compare_copy(self, original: list[Sitting], copy: list[Sitting]) -> None:
        """A file may have been corrected and saved under another name, or moved with its folder."""
        gone = [row for row in original if id(row) in self._unsettled and row.student not in self._arriving]
        if not gone or 2 * len(gone) >= len(original):
            return
        gone = [row for row in gone if row.student not in self._spares]
        start = f"{_file(copy[0])} repeats a file that was graded before, but lacks the answers of"
        self.doubts += [f"{start} {label_of(old)}." for old in gone]
        passed = passed_rows(original, copy, self._spares)
        self._settle(gone, [one for one in passed if any(one.old is row for row in gone)])

    def _look_in_other_files(self) -> None:
        """Equal answers alone say little here, since the right ones are all equal."""
        earlier = Rows(self.earlier)
        newcomers = Rows(
            row
            for row in self.new
            if not self._was_outranked(row)
            and all(
                old.source != row.source and work_of(old) != work_of(row)
                for old in earlier.like(row, student_of)
            )
        )
        pairs = []
        for old in self._unsettled.values():
            if old.student not in self._arriving and old.student not in self._spares:
                alike = [r for r in self._with_its_name_or_spare(old, newcomers) if mostly_agree(old, r)]
                pairs += [(old, row) for row in (newcomers.like(old, _id_as_resaved) or alike)[:1]]
        self._doubt(pairs)
        self._settle([old for old, _ in pairs], [Passed(old, row.student) for old, row in pairs])

    def _settle(self, rows: list[Sitting], passed: list[Passed]) -> None:
        """For rows of files that this run does not read."""
        for row in rows:
            del self._unsettled[id(row)]
        if self._replaces:
            self.staying = without(self.staying, rows)
            self.withdrawn += rows
            self.passed += passed

    def _doubt(self, pairs: Sequence[tuple[Sitting, Sitting]]) -> None:
        self.doubts += [
            f"{row.place}: the answers of {label_of(row)} may be those that were graded before for "
            f"{label_of(old)}. If two students sat, keep both."
            for old, row in pairs
        ]
