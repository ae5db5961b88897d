"""Adding a run's rows to those of earlier runs, so that each student's latest sitting counts."""

from msgspec import Struct
from msgspec.structs import replace

from examsmith.grading.arrival import Arrival
from examsmith.grading.corrections import Corrections
from examsmith.grading.likeness import cells_of, without
from examsmith.grading.ranks import remembered
from examsmith.grading.sittings import by_student, current
from examsmith.notices import Notice, Refused
from examsmith.phrases import first_lines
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
    choice, doubts, contests = files.choice, list(files.doubts), []
    arrived: list[Sitting] = []
    # Earlier attempts that go on counting beside a newer row.
    staying_level: set[int] = set()
    for one in _arrivals(files):
        if doubt := one.doubt():
            doubts.append(doubt)
            one.is_newest = choice == "replace"
        elif one.is_newest and one.other_sittings and (attempt or last_rule) in ("first", "best"):
            if attempt and choice != "replace":
                staying_level.update(map(id, one.other_sittings))
            else:
                contests.append(f"{one.place}: {one.who} also has answers in {one.rivals[0].place}.")
                one.is_newest = choice == "replace"
        if one.is_newest:
            staying_level.update(map(id, one.companions))
        arrived += one.ranked(corrects=choice == "replace" and not doubt)
    if doubts and not choice:
        raise Refused(Notice("answers-in-doubt", first_lines(doubts), _ADVICE, choices=("keep", "replace")))
    if contests and last_rule and not choice:
        advice = f"If they sat again, give `attempt` {last_rule}. For a correction, give `earlier` replace."
        raise Refused(Notice("attempts-in-order", first_lines(contests), advice, choices=(last_rule,)))
    rest = [replace(row, run=files.run) if id(row) in staying_level else row for row in files.staying]
    rest += arrived
    counting = by_student(current(rest))
    superseded = [
        old
        for old in without(files.counted, files.withdrawn)
        if not any(cells_of(old) == cells_of(r) for r in counting[old.student])
    ]
    in_use = {sitting.source for sittings in counting.values() for sitting in sittings}
    outranked = files.outranked | remembered(row for row in rest if row.source not in in_use)
    return Merged([row for row in rest if row.source in in_use], superseded, outranked)


def _arrivals(files: Corrections) -> list[Arrival]:
    before = by_student(files.earlier)
    return [Arrival(rows, before[student], files) for student, rows in by_student(files.new).items()]


def with_retakes(files: Corrections) -> list[Sitting]:
    """The new rows as they are, for a run that starts afresh. Overrides name a retake's essays by its run."""
    numbered = (row for one in _arrivals(files) for row in one.ranked(corrects=files.choice == "replace"))
    retakes = {row.place: row.retake for row in numbered}
    return [replace(row, retake=retakes[row.place]) for row in files.new]
