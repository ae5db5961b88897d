"""What a class's marks say: the traps that it fell into, its scores, and how each part behaved."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import correlation, fmean, median, stdev
from typing import Literal

from msgspec import Struct

from examsmith.grading.results import Graded, Student
from examsmith.model import TrapValue

# Below this many students a correlation is mostly noise.
FEWEST_FOR_CORRELATION = 10
BANDS = 10
MOST_GROUPS = 60


class TrapRate(Struct):
    id: str
    # What it is counted under.
    key: str
    title: str
    remedy: str
    # One student's feedback, as an example; empty if no one fell for it.
    example: str = ""
    met: int = 0
    fell: list[Student] = []
    # Students counted under another trap, for an answer that this one gives too.
    shared: int = 0
    # The parts that test it.
    columns: list[str] = []
    # Theirs. An instructor's own question has none.
    families: list[str] = []

    @property
    def rate(self) -> float:
        return len(self.fell) / self.met


class PartStatistics(Struct, frozen=True):
    column: str
    # How many students have a mark for it.
    marked: int
    # The mean share of its points earned, so higher is easier.
    difficulty: float | None
    # Pearson's correlation of its marks with the rest of the quiz.
    discrimination: float | None
    # How many got each verdict, with follow-through apart as "follows".
    verdicts: dict[str, int]


class Distribution(Struct, frozen=True):
    """Scores as shares of the points marked so far."""

    mean: float
    median: float
    low: float
    high: float
    sd: float | None
    bands: list[int]


class Group(Struct, frozen=True):
    """The students of one section, or with one version."""

    name: str
    size: int
    scores: Distribution | None
    traps: dict[str, TrapRate]


def _tested(graded: Graded) -> Iterator[tuple[str, TrapValue]]:
    for column, mark in graded.marks.items():
        if not mark.dropped:
            for trap in (*mark.traps, *(t for box in mark.boxes for t in box.blank.asked.tested_traps)):
                yield column, trap


def traps_of(graded: Graded) -> tuple[list[str], list[str], list[str]]:
    """The traps that a student met, those they fell for, and those that only share an answer with one."""
    # An answer that waits for a person may not be this student's.
    shown = [mark.traps for mark in graded.marks.values() if not mark.dropped and mark.points is not None]
    fell = {trap.key for traps in shown for trap in traps[:1]}
    shared = {trap.key for traps in shown for trap in traps[1:]} - fell
    return sorted({trap.key for _, trap in _tested(graded)}), sorted(fell), sorted(shared)


def groups(present: Sequence[Graded], by: Literal["section", "version"]) -> list[Group]:
    """None unless there are some to compare."""
    members = defaultdict(list)
    for graded in present:
        members[getattr(graded, by)].append(graded)
    if not 1 < len(members) <= MOST_GROUPS:
        return []
    return [
        Group(name, len(own), distribution(own), {rate.key: rate for rate in trap_rates(own)})
        for name, own in sorted(members.items(), key=lambda group: (not group[0], len(group[0]), group[0]))
    ]


def trap_rates(present: Sequence[Graded]) -> list[TrapRate]:
    """Every trap that was tested, the one that caught the largest share first."""
    rates: dict[str, TrapRate] = {}
    for graded in present:
        for column, trap in _tested(graded):
            rate = rates.get(trap.key) or rates.setdefault(
                trap.key, TrapRate(trap.id, trap.key, trap.title, trap.remedy)
            )
            mark = graded.marks[column]
            if column not in rate.columns:
                rate.columns.append(column)
                if (family := mark.boxes[0].problem.family) and family not in rate.families:
                    rate.families.append(family)
            if not rate.example and mark.trap == trap.id:
                rate.example = trap.message
        met, fell, shared = traps_of(graded)
        for name in met:
            rates[name].met += 1
            rates[name].shared += name in shared
        for name in fell:
            rates[name].fell.append(graded.student)
    return sorted(rates.values(), key=lambda rate: (-rate.rate, -rate.met, rate.id))


def _totals(graded: Graded) -> tuple[float, float]:
    """Points earned and points on offer. An unmarked part offers none."""
    marks = [mark for mark in graded.marks.values() if mark.points is not None]
    return sum(mark.points or 0 for mark in marks), sum(mark.max for mark in marks)


def part_statistics(present: Sequence[Graded]) -> list[PartStatistics]:
    totals = list(map(_totals, present))
    statistics = []
    for column in present[0].marks if present else ():
        marks = [graded.marks[column] for graded in present]
        shares, own, rest = [], [], []
        for mark, (earned, offered) in zip(marks, totals, strict=True):
            if mark.points is not None and mark.max > 0:
                shares.append(mark.points / mark.max)
                if offered - mark.max > 1e-9:
                    own.append(mark.points)
                    rest.append((earned - mark.points) / (offered - mark.max))
        verdicts: Counter[str] = Counter("follows" if mark.follow_through else mark.verdict for mark in marks)
        difficulty = fmean(shares) if shares else None
        statistics.append(
            PartStatistics(column, len(shares), difficulty, _correlation(own, rest), dict(verdicts))
        )
    return statistics


def _correlation(part: list[float], rest: list[float]) -> float | None:
    if len(part) < FEWEST_FOR_CORRELATION or any(max(side) - min(side) < 1e-9 for side in (part, rest)):
        return None
    return correlation(part, rest)


def distribution(present: Sequence[Graded]) -> Distribution | None:
    shares = [earned / offered for earned, offered in map(_totals, present) if offered > 0]
    if not shares:
        return None
    # Rounded first, so that 7 points of 10 is never a hair under its band.
    bands = Counter(min(int(round(share * BANDS, 6)), BANDS - 1) for share in shares)
    return Distribution(
        mean=fmean(shares),
        median=median(shares),
        low=min(shares),
        high=max(shares),
        sd=stdev(shares) if len(shares) > 1 else None,
        bands=[bands[band] for band in range(BANDS)],
    )
