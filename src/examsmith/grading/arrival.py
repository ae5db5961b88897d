"""What one student's rows in this run are: the same sitting again, the rest of it, or another."""

from collections.abc import Sequence

from msgspec.structs import replace

from examsmith.grading.corrections import Corrections
from examsmith.grading.likeness import answers_of, label_of, paper_of, work_of
from examsmith.grading.ranks import first_read
from examsmith.grading.rereading import still_outdated
from examsmith.grading.sittings import complements, current
from examsmith.quiz.kept import Sitting


class Arrival:
    def __init__(self, rows: list[Sitting], before: Sequence[Sitting], files: Corrections) -> None:
        self._rows, self._before, self._files = rows, before, files
        self.who, self.place = label_of(rows[0]), rows[0].place
        self._counting = current(before)
        elsewhere = [old for old in self._counting if old.source not in files.sources]
        # Attempts that already stand beside the one which these rows correct or complete, and so stay.
        self.companions = [old for old in elsewhere if any(self._is_beside(old, row) for row in rows)]
        elsewhere = [old for old in elsewhere if old not in self.companions]
        # What stops counting if these rows are the newest.
        self.rivals = [old for old in elsewhere if not all(complements(old, row) for row in rows)]
        others = [old for old in self.rivals if all(self._is_another_sitting(old, row) for row in rows)]
        points = [old for old in elsewhere if old not in self.rivals]
        self.other_sittings = others and others + points
        reads = [first_read(row, before, files.outranked) for row in rows]
        runs = [run for run, _ in reads if run is not None]
        self._is_known = len(runs) == len(rows)
        self._old_rank = max(runs) if self._is_known else min((old.run for old in before), default=1) - 1
        if self._is_known:
            # Points that are changed count, unless the student has sat again.
            self.is_newest = any(edited for _, edited in reads) and not others
        else:
            self.is_newest = not self._is_old_news()

    @property
    def _is_outranked(self) -> bool:
        """Whether a later sitting has replaced what their files said before."""
        former = [old for row in self._rows for old in self._former(row)]
        return bool(former and self.other_sittings) and not any(old in self._counting for old in former)

    def _former(self, row: Sitting) -> list[Sitting]:
        """The student's earlier rows in its file, or else in a file of which that is a copy."""
        originals = self._files.originals[row.source]
        own = [old for old in self._before if old.source == row.source]
        copied = [old for old in self._before if old.source in originals]
        return own or [old for old in copied if old in self._counting] or copied

    def _completed(self, row: Sitting) -> list[Sitting]:
        """The answers to which it adds points or other parts."""
        others = (old for old in self._counting if old.source != row.source)
        return [old for old in others if answers_of(old) and complements(old, row)]

    def _is_beside(self, old: Sitting, row: Sitting) -> bool:
        if completed := self._completed(row):
            return old.retake != max(one.retake for one in completed)
        former = [one for one in self._former(row) if one in self._counting]
        return old not in former and any(
            old.retake != one.retake or (answers_of(old) and not complements(old, one)) for one in former
        )

    def _is_another_sitting(self, old: Sitting, row: Sitting) -> bool:
        if complements(old, row) or self._completed(row):
            return False
        # A platform never changes an attempt's answers.
        if old.attempt is not None and row.attempt is not None:
            return work_of(old) != work_of(row)
        is_in_a_copy = old.source in self._files.originals[row.source]
        return not is_in_a_copy or all(one.retake != old.retake for one in self._former(row) or [old])

    def _is_old_news(self) -> bool:
        """Whether they only repeat, from a copy of its file, a sitting that a later one has replaced."""
        originals = {source for row in self._rows for source in self._files.originals[row.source]}
        copied = {work_of(old) for old in self._before if old.source in originals}
        if not (self.rivals and (work := set(map(work_of, self._rows))) <= copied):
            return False
        return bool(self.other_sittings) or (
            self._rows[0].attempt is not None and len(work) < len(self.rivals)
        )

    def _is_added(self, row: Sitting) -> bool:
        """A makeup may be pasted into the class's file, beside the student's first row."""
        return sum(one.source == row.source for one in self._rows) > len(self._former(row)) > 0

    def doubt(self) -> str:
        """Why these rows may be no later sitting than their rivals."""
        rows, rivals = self._rows, self.rivals
        if not (rivals and self.is_newest):
            return ""
        there = rivals[0].place
        repeats_them = set(map(work_of, rivals)) <= set(map(work_of, rows))
        if self._is_known:
            is_overtaken = not repeats_them
        else:
            is_overtaken = self._is_outranked and not (repeats_them and any(map(self._is_added, rows)))
        if is_overtaken and any(map(answers_of, rows)):
            return f"{self.place}: the row of {self.who} has changed, but the answers in {there} count now."
        had, has = ({column for row in some for column, *_ in answers_of(row)} for some in (rivals, rows))
        if 2 * len(had - has) > len(had):
            return (
                f"{self.place} is empty in most of the parts that {self.who} answered in {there}. To add "
                "points or correct an answer, use that row or an override."
            )
        return ""

    def ranked(self, *, corrects: bool = False) -> list[Sitting]:
        """With `corrects`, the instructor has said that they are no new sitting."""
        run = self._files.run if self.is_newest else self._old_rank
        return [
            replace(still_outdated(row, self._before), run=run, retake=self._retake(row, corrects))
            for row in self._rows
        ]

    def _retake(self, row: Sitting, corrects: bool) -> int:
        """That of the sitting which this row completes, repeats or corrects. Otherwise it is a new one."""
        if not self._before:
            return row.retake
        former = self._former(row)
        if (completed := self._completed(row)) and (self.is_newest or not former):
            return max(old.retake for old in completed)
        if former and row.source in self._files.renewed:
            return self._files.run
        is_pasted = self._is_added(row) or (self.is_newest and self._is_outranked)
        for old in [*former, *(self._counting if is_pasted else ())]:
            if (paper_of(old), work_of(old)) == (paper_of(row), work_of(row)):
                return old.retake
        if former and not (row.attempt is not None and self.other_sittings):
            return former[0].retake
        is_new = self.is_newest and any(self._is_another_sitting(old, row) for old in self._counting)
        return self._files.run if is_new and not corrects else max(old.retake for old in self._counting)
