"""Rules that each single variant must keep."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from examsmith.checking.survey import WHOLE, Finding, Sample, Survey
from examsmith.engine import draw
from examsmith.engine.keys import Key
from examsmith.marking import mark
from examsmith.model import Part

# Variants that also get the rules which draw again.
_REDRAWN = 12


def each_variant(survey: Survey) -> Iterator[Finding]:
    for sample in survey.samples:
        answerable = [part for part in sample.whole.parts if part.kind != "written"]
        if not min(2, len(answerable)) <= len(sample.problem.parts) <= 4:
            message = f"it asks {len(sample.problem.parts)} parts, not two to four"
            yield Finding("parts", message, sample.picks())
        for part in sample.whole.parts:
            for kind, message in _faults_in(part, sample.variant.key(part.name)):
                yield Finding(kind, f"{part.name}: {message}", sample.picks(WHOLE))


def _faults_in(part: Part, key: Key) -> Iterator[tuple[str, str]]:
    if part.kind == "written":
        return
    texts = [option.text for option in part.options]
    if len(set(texts)) < max(2, len(texts)):
        yield "impossible option", "its options do not differ"
    if part.kind == "choice":
        return
    if not key.is_possible(key.target):
        advice = "check the mathematics, `within` and the kind (a proportion is from 0 to 1)"
        yield "impossible option", f"the key {part.shown} is not a possible value: {advice}"
    typed = msgspec.structs.replace(part, options=())
    for option in part.options:
        verdict = mark(typed, option.text).verdict
        if (verdict == "right") != option.correct:
            yield "marking", f"typing {option.text} is marked {verdict}"


def redrawn(survey: Survey) -> Iterator[Finding]:
    """The same seed, the same givens, each part alone, and ranges must all work too."""
    request = survey.request
    for index, sample in enumerate(survey.samples[:_REDRAWN]):
        seed = sample.problem.seed
        with survey.trying("crash", sample.picks()):
            if draw(request, seed) != sample.problem:
                message = "the same seed gave another problem: take all chance from `draw`"
                yield Finding("unrepeatable", message, sample.picks())
                return
        with survey.trying("round trip", sample.picks()):
            yield from _round_trip(survey, sample)
        part = sample.whole.parts[index % len(sample.whole.parts)].name
        with survey.trying("crash", sample.picks(f"--parts {part} --ranges")):
            draw(replace(request, parts=[part], ranges=True), seed)


def _round_trip(survey: Survey, sample: Sample) -> Iterator[Finding]:
    again = draw(
        replace(
            survey.request,
            pins=sample.problem.givens,
            parts=["all", sample.whole.parts[0].name],
            explain=True,
        ),
        "again",
    )
    values = {part.name: part.value for part in again.parts}
    for part in sample.whole.parts:
        if (value := values.get(part.name)) != part.value:
            message = f"{part.name} is {part.value}, but {value} when the same givens are set"
            yield Finding("round trip", message, sample.picks("--parts all"))
