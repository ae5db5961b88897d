"""What the counts of the page's format 1 add to a replay."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from examsmith.drill.log import Tally

_MINUTE, _DAY = 60_000, 86_400_000
# What format 1 waited after each avoidance in a row, in milliseconds.
WAITS = {
    "missed": [_MINUTE, 10 * _MINUTE, *(days * _DAY for days in (1, 2, 7, 19, 48, 60))],
    "avoided": [10 * _MINUTE, *(days * _DAY for days in (2, 11, 46, 60))],
}


class Judgement(NamedTuple):
    """The last time that a tally's trap was fallen for or avoided."""

    at: int
    trap: str
    due: int
    missed: bool
    wait: timedelta


def judgements(tallies: Sequence[Tally]) -> Iterator[Judgement]:
    for tally in tallies:
        for trap, row in tally.traps.items():
            if row.judged_on:
                waits = WAITS["missed" if row.fell else "avoided"]
                wait = waits[min(row.streak, len(waits) - 1)]
                at, missed = max(0, min(row.at, row.due - wait)), bool(row.fell and not row.streak)
                yield Judgement(at, trap, row.due, missed, timedelta(milliseconds=wait))


def attempts(tallies: Sequence[Tally]) -> int:
    return sum(max(tally.attempts for tally in copies) for copies in _records(tallies))


def counts(tallies: Sequence[Tally]) -> Iterator[tuple[str, int, int]]:
    """Each trap with the times met and fallen for, once for each separate record."""
    for copies in _records(tallies):
        for trap in {trap for tally in copies for trap in tally.traps}:
            rows = [tally.traps[trap] for tally in copies if trap in tally.traps]
            yield trap, max(row.met for row in rows), max(row.fell for row in rows)


def _records(tallies: Sequence[Tally]) -> list[list[Tally]]:
    """Grouped as copies of one record, which must not be added."""
    records: list[list[Tally]] = []
    for tally in tallies:
        kin = [copies for copies in records if any(_are_copies(tally, copy) for copy in copies)]
        records = [copies for copies in records if copies not in kin]
        records.append([tally, *(copy for copies in kin for copy in copies)])
    return records


def _are_copies(one: Tally, other: Tally) -> bool:
    """They hold an answer of the same millisecond, or one grew from the other."""
    shared = any(trap in other.traps and other.traps[trap].at == row.at for trap, row in one.traps.items())
    return shared or _grew_from(one, other) or _grew_from(other, one)


def _grew_from(later: Tally, backup: Tally) -> bool:
    """A later state of the same record has every trap again, each met since, and no fall forgotten."""
    return later.attempts > backup.attempts and all(
        (row := later.traps.get(trap))
        and row.at > old.at
        and row.fell >= old.fell
        and row.met - old.met >= max(1, row.fell - old.fell)
        for trap, old in backup.traps.items()
    )
