"""Running every rule on a family, and on many families at once."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from examsmith.checking import fairness, formats, soundness, wording
from examsmith.checking.guesser import Scores
from examsmith.checking.survey import Finding, Survey, survey
from examsmith.engine import Catalogue, Family
from examsmith.errors import FamilyFault
from examsmith.interrupts import as_task
from examsmith.model import DIFFICULTIES, Difficulty
from examsmith.workers import usable_cores, worker_pool

_SETTINGS = 6
# Any but a line's.
_NUMBER = re.compile(r"(?<!line )[-−]?\b\d+(?:[.,]\d+)*")


@dataclass(frozen=True)
class Tally:
    """What one difficulty's variants came to."""

    drawn: int
    distinct: int
    milliseconds: float
    live: Counter[str]
    guessed: dict[str, Scores]


@dataclass(frozen=True)
class Review:
    family: str
    traps: tuple[str, ...]
    tallies: dict[Difficulty, Tally]
    findings: list[Finding]
    # For each number part, the values of its key (under "") and of each trap.
    values: dict[str, dict[str, list[float]]]

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_fault]


def review(family: Family, variants: int) -> Review:
    surveys = [survey(family, difficulty, variants) for difficulty in DIFFICULTIES]
    sound = [one for one in surveys if one.samples]
    rules = (soundness.each_variant, soundness.redrawn, wording.slips, formats.conversions)
    findings = [finding for one in sound for rule in rules for finding in rule(one)]
    tallies = {one.difficulty: _tally(one) for one in surveys}
    if not any(one.findings for one in surveys):
        together = (fairness.repeats, fairness.collisions, fairness.guessing)
        findings += [finding for one in sound for rule in together for finding in rule(one)]
        findings += [f for one in sound for f in fairness.guessed(one, tallies[one.difficulty].guessed)]
        findings += [*fairness.dead_traps(surveys), *fairness.unlisted_traps(surveys)]
        findings += [*wording.misplaced_text(family), *wording.unasked_concepts(family)]
        findings += () if any(f.kind == "format" for f in findings) else formats.typesetting(surveys)
    if 0 < len(family.settings) < _SETTINGS:
        message = f"with fewer than {_SETTINGS} settings, students meet the same story often"
        findings.append(Finding("settings", message, "", is_fault=False))
    findings = [finding for one in surveys for finding in one.findings] + findings
    if family.finish:
        # A quiz file's question need serve only one class, and may have one part.
        findings = [
            replace(f, is_fault=f.is_fault and f.kind != "repeats") for f in findings if f.kind != "parts"
        ]
    return Review(family.name, family.traps, tallies, _condensed(findings), _values(surveys))


def unloaded(fault: FamilyFault) -> Review:
    return Review("The families", (), {}, [Finding("crash", str(fault), "")], {})


def _tally(one: Survey) -> Tally:
    drawn = len(one.samples)
    milliseconds = 1000 * one.seconds / max(drawn - 1, 1)
    return Tally(
        drawn, fairness.distinct(one), milliseconds, fairness.live_traps(one), fairness.guesser_scores(one)
    )


def _condensed(findings: Sequence[Finding]) -> list[Finding]:
    """One for each mistake, however many variants show it. Faults come before notes."""
    kept: dict[tuple[str, str], Finding] = {}
    for finding in sorted(findings, key=lambda finding: not finding.is_fault):
        kept.setdefault((finding.kind, finding.cause or _NUMBER.sub("", finding.message)), finding)
    return list(kept.values())


def _values(surveys: Sequence[Survey]) -> dict[str, dict[str, list[float]]]:
    values: dict[str, dict[str, list[float]]] = {}
    for part in (part for one in surveys for sample in one.samples for part in sample.whole.parts):
        for name, value in [("", part.value), *((trap.id, trap.value) for trap in part.traps)]:
            if isinstance(value, float):
                values.setdefault(part.name, {}).setdefault(name, []).append(value)
    return values


def _review_named(folders: Sequence[Path], others: Sequence[Family], variants: int, name: str) -> Review:
    return review(Catalogue(folders, others).family(name), variants)


def review_all(catalogue: Catalogue, families: Sequence[Family], variants: int) -> Iterator[Review]:
    """Reviews in the order given, on several cores when there are enough families to pay for it."""
    if len(families) < 3:
        yield from (review(family, variants) for family in families)
        return
    task = partial(as_task, _review_named, catalogue.folders, catalogue.others, variants)
    pool = worker_pool(min(len(families), usable_cores()))
    try:
        yield from pool.map(task, [family.name for family in families])
    finally:
        pool.shutdown(cancel_futures=True)
