"""Adding a run's rows to those of earlier runs, so that each student's latest sitting counts."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from examsmith.grading.corrections import Corrections
from examsmith.grading.likeness import answers_of, cells_of, paper_of, work_of
from examsmith.grading.ranks import first_read, remembered
from examsmith.grading.rereading import still_outdated
from examsmith.grading.sittings import by_student, complements, current
from examsmith.notices import Notice, Refused
from examsmith.phrases import first_lines, student_label
from examsmith.quiz.kept import Attempt, Sitting

_ADVICE = (
    "Give `earlier` keep if what was graded before should still count, or `earlier` replace if these rows "
    "take its place."
)


class Merged(Struct, frozen=True):
    sittings: list[Sitting]
    # Earlier answers that no longer count, because another file has newer ones.
    superseded: list[Sitting]
    # As `Kept` has them.
    outranked: dict[str, int]


def merge(files: Corrections, attempt: Attempt | None = None, last_rule: Attempt | None = None) -> Merged:
    """Refuses where it is in doubt whether earlier answers still count, and the run does not say."""
    before, choice = by_student(files.earlier), files.choice
    counted = by_student(row for row in current(files.earlier) if row.source not in files.sources)
    doubts, contests, arrived, rivals = list(files.doubts), [], [], set()
    for student, rows in by_student(files.new).items():
        one = _Arrival(rows, before[student], counted[student], files)
        if doubt := one.doubt():
            doubts.append(doubt)
            one.is_newest = choice == "replace"
        elif one.is_newest and one.other_sittings and {attempt or last_rule} & {"first", "best"}:
            # Under these rules the newest need not count.
            if attempt and choice != "replace":
                rivals |= set(map(id, one.other_sittings))
            else:
                contests.append(f"{rows[0].place}: {one.who} also has answers in {one.rivals[0].place}.")
                one.is_newest = choice == "replace"
        arrived += one.ranked()
    if doubts and not choice:
        raise Refused(Notice("answers-in-doubt", first_lines(doubts), _ADVICE, choices=("keep", "replace")))
    if contests and last_rule and not choice:
        advice = f"If they sat again, give `attempt` {last_rule}. For a correction, give `earlier` replace."
        raise Refused(Notice("attempts-in-order", first_lines(contests), advice, choices=(last_rule,)))
    rest = [replace(row, run=files.run) if id(row) in rivals else row for row in files.staying] + arrived
    counting, withdrawn = by_student(current(rest)), set(map(id, files.withdrawn))
    superseded = [
        old
        for rows in counted.values()
        for old in rows
        if id(old) not in withdrawn and not any(cells_of(old) == cells_of(r) for r in counting[old.student])
    ]
    in_use = {sitting.source for sittings in counting.values() for sitting in sittings}
    outranked = files.outranked | remembered(row for row in rest if row.source not in in_use)
    return Merged([row for row in rest if row.source in in_use], superseded, outranked)


class _Arrival:
    """One student's rows in this run, beside all their earlier ones and those of other files that count."""

    def __init__(
        self, rows: list[Sitting], before: Sequence[Sitting], counted: Sequence[Sitting], files: Corrections
    ) -> None:
        self._rows, self._before, self._counted, self._files = rows, before, counted, files
        self.who = student_label(rows[0].student, rows[0].name)
        self._originals = {source for row in rows for source in files.originals[row.source]}
        self.rivals = [old for old in counted if not all(complements(old, row) for row in rows)]
        self.other_sittings = [old for old in self.rivals if not self._is_copied(old)]
        reads = [first_read(row, before, files.outranked) for row in rows]
        runs = [run for run, _ in reads if run is not None]
        self._is_known = len(runs) == len(rows)
        self._old_rank = max(runs) if self._is_known else min((old.run for old in before), default=1) - 1
        if self._is_known:
            # Points that are changed count, unless the student has sat again.
            self.is_newest = any(edited for _, edited in reads) and not self.other_sittings
        else:
            self.is_newest = not self._is_old_news()

    def _is_copied(self, old: Sitting) -> bool:
        """Whether one of the rows is that sitting again. A platform never changes an attempt's answers."""
        if old.attempt is not None and self._rows[0].attempt is not None:
            return work_of(old) in map(work_of, self._rows)
        if old.source not in self._originals:
            return False
        was = [row for row in self._before if row.source == self._rows[0].source]
        return not was or old.retake in (row.retake for row in was)

    def _is_old_news(self) -> bool:
        """Whether they only repeat, from a copy of its file, a sitting that a later one has replaced."""
        copied = {work_of(old) for old in self._before if old.source in self._originals}
        if not (self.rivals and (work := set(map(work_of, self._rows))) <= copied):
            return False
        return bool(self.other_sittings) or not work.issuperset(map(work_of, self.rivals))

    def doubt(self) -> str:
        """Why these rows may be no later sitting than their rivals."""
        rows, rivals = self._rows, self.rivals
        displaces = rivals and self.is_newest and not self._is_known
        if not displaces or set(map(work_of, rivals)) <= set(map(work_of, rows)):
            return ""
        there, newest = rivals[0].place, max(old.run for old in rivals)
        for row in rows if self.other_sittings else ():
            was = (old for old in self._before if old.source == row.source and old.run < newest)
            if any(not complements(old, rivals[0]) for old in was):
                return f"{row.place}: the answers of {self.who} have changed, but those in {there} count now."
        had, has = ({column for row in some for column, *_ in answers_of(row)} for some in (rivals, rows))
        if 2 * len(had - has) > len(had):
            return (
                f"{rows[0].place} is empty in most of the parts that {self.who} answered in {there}. To add "
                "points or correct an answer, use that row or an override."
            )
        return ""

    def ranked(self) -> list[Sitting]:
        run = self._files.run if self.is_newest else self._old_rank
        return [replace(still_outdated(r, self._before), run=run, retake=self._retake(r)) for r in self._rows]

    def _retake(self, row: Sitting) -> int:
        """That of the sitting which this row completes, repeats or corrects. Otherwise it is a new one."""
        if not self._before:
            return row.retake
        if self.is_newest and self._counted and not (self.rivals or answers_of(row)):
            return max(old.retake for old in self._counted)
        own = [old for old in self._before if old.source == row.source]
        if own and row.source in self._files.renewed:
            return self._files.run
        # A makeup may have been pasted into the class's file.
        copied = [old for old in self._before if own or not self.is_newest or old not in self.other_sittings]
        same = [
            old for old in [*own, *copied] if (paper_of(old), work_of(old)) == (paper_of(row), work_of(row))
        ]
        if same or own:
            return (same or own)[0].retake
        if self.is_newest and self.other_sittings:
            return self._files.run
        return max((old.retake for old in self._counted), default=0)
