"""Rules about a family's variants taken together: enough of them, real traps, no way to guess."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from examsmith.checking import guesser
from examsmith.checking.survey import WHOLE, Finding, Sample, Survey, picks
from examsmith.engine import NoVariant, Request, Series, draw, draw_distinct
from examsmith.engine.drawing import answers_to_copy
from examsmith.model import Part, Problem

ENOUGH = {"easy": 25, "medium": 200, "hard": 25}
CLASS_SIZE = 30
_COMMONEST_KEY = 0.65
_GUESSED = 0.45
_SAME_ANSWERS = 0.2
_BEST_SHORTCUT = 0.70
_BLEMISHED = 0.05


def _exceeds(hits: float, trials: int, limit: float) -> bool:
    """Whether a rate is over its limit by more than two standard errors."""
    return trials >= 20 and hits / trials > limit + 2 * math.sqrt(limit * (1 - limit) / trials)


def distinct(survey: Survey) -> int:
    printed = {sample.problem.printed for sample in survey.samples}
    return min(len(printed), len({sample.variant.givens for sample in survey.samples}))


def repeats(survey: Survey) -> Iterator[Finding]:
    needed = ENOUGH[survey.difficulty]
    if distinct(survey) < needed:
        with survey.trying("repeats", picks(survey.difficulty, "1", f"--count {needed}")):
            try:
                draw_distinct(survey.request, "1", needed)
            except NoVariant:
                message = f"it has under {needed} distinct variants: {_widen(survey)}"
                yield Finding("repeats", message, picks(survey.difficulty, "1", f"--count {needed}"))
    for sample in survey.samples[:6] if survey.difficulty == "medium" else ():
        with survey.trying("crash", sample.picks()):
            series = Series(survey.request, sample.problem.seed)
            papers = [series.draw(str(paper)) for paper in range(CLASS_SIZE)]
            for message in _alike_in(papers):
                yield Finding("repeats", f"{message}: {_widen(survey)}", sample.picks())


def _is_bank(survey: Survey) -> bool:
    return "statements" in survey.family.declared


def _widen(survey: Survey) -> str:
    return "add statements" if _is_bank(survey) else "let `sample` draw from wider ranges"


def _alike_in(papers: Sequence[Problem]) -> Iterator[str]:
    if (count := len({str(paper.givens) for paper in papers})) < CLASS_SIZE:
        yield f"a quiz can have only {count} different papers for a class of {CLASS_SIZE}"
    if any(map(answers_to_copy, papers)):
        count = max(Counter(map(answers_to_copy, papers)).values())
        if count > _SAME_ANSWERS * CLASS_SIZE:
            yield f"in a quiz, {count} papers of {CLASS_SIZE} can have the same answers"


def collisions(survey: Survey) -> Iterator[Finding]:
    """The engine redraws when traps collide, so one that remains collides nearly always."""
    blemished: dict[str, list[Sample]] = {}
    for sample in survey.samples:
        for blemish in sample.variant.blemishes(tuple(part.name for part in sample.problem.parts)):
            blemished.setdefault(blemish, []).append(sample)
    for blemish, samples in blemished.items():
        if len(samples) > _BLEMISHED * len(survey.samples):
            share = len(samples) / len(survey.samples)
            yield Finding("trap collision", f"{blemish}, in {share:.0%} of variants", samples[0].picks())


def live_traps(survey: Survey) -> Counter[str]:
    """In how many variants each trap is live."""
    return Counter(
        trap
        for sample in survey.samples
        for trap in {trap.id for part in sample.problem.parts for trap in part.traps}
    )


def dead_traps(surveys: Sequence[Survey]) -> Iterator[Finding]:
    family = surveys[0].family
    live = sum(map(live_traps, surveys), Counter[str]())
    for trap in family.traps:
        if not live[trap] and not any(_reaches(survey, trap) for survey in surveys):
            message = f"{trap} is never live: no asked part has it, or its value is always the key's"
            yield Finding("dead trap", message, picks("medium", "1", f"--trap {trap}"))


def unlisted_traps(surveys: Sequence[Survey]) -> Iterator[Finding]:
    """Such a trap is marked, but `--trap` and the drill cannot ask for it."""
    missing = {
        trap.id: sample
        for survey in surveys
        for sample in survey.samples
        for part in sample.problem.parts
        for trap in part.traps
        if trap.id not in survey.family.traps
    }
    for trap, sample in missing.items():
        message = f"{trap} is live, but not among the family's traps: spell it out in its part, or use traps="
        yield Finding("unlisted trap", message, sample.picks())


def _reaches(survey: Survey, trap: str) -> bool:
    with survey.trying("crash", picks(survey.difficulty, "1", f"--trap {trap}")):
        try:
            draw(Request(survey.family, survey.difficulty, trap=trap), "1")
        except NoVariant:
            return False
    return True


def guessing(survey: Survey) -> Iterator[Finding]:
    for name in survey.family.parts:
        asked = [
            (sample, part)
            for sample in survey.samples
            if any(part.name == name for part in sample.problem.parts)
            for part in sample.whole.parts
            if part.name == name
        ]
        for message in _ways_to_guess(name, asked) if asked else ():
            yield Finding("guessable", f"{name}: {message}", asked[0][0].picks(WHOLE))


def guesser_scores(survey: Survey) -> dict[str, guesser.Scores]:
    """For each part that has five options in enough variants to learn from."""
    options: dict[str, list[guesser.Options]] = {}
    for part in (part for sample in survey.samples for part in sample.whole.parts if len(part.options) == 5):
        options.setdefault(part.name, []).append(part.options)
    return {name: guesser.scores(variants) for name, variants in options.items() if len(variants) >= 40}


def guessed(survey: Survey, scores: dict[str, guesser.Scores]) -> Iterator[Finding]:
    for name, (one_cue, all_cues) in scores.items():
        having = [sample for sample in survey.samples if name in {part.name for part in sample.whole.parts}]
        if max(one_cue, all_cues) > _GUESSED:
            advice = (
                "Write more statements, and make the true and the false ones alike in length"
                if _is_bank(survey)
                else "Write more options, and make the right and the wrong ones alike in length"
                if having[0].variant.answer(name).kind == "choice"
                else "Spread the key more evenly, and keep it off the edge of its range"
            )
            message = (
                f"{name}: from the look of five options alone, a guesser scores {one_cue:.0%} by one cue and "
                f"{all_cues:.0%} by all. {advice}"
            )
            is_fault = _exceeds(one_cue * len(having), len(having), _GUESSED)
            yield Finding("guessable", message, having[0].picks(WHOLE), is_fault)


def _ways_to_guess(name: str, asked: Sequence[tuple[Sample, Part]]) -> Iterator[str]:
    parts, trials = [part for _, part in asked], len(asked)
    value, hits = Counter(part.value for part in parts).most_common(1)[0]
    rights = [option for part in parts for option in part.options if option.correct]
    if parts[0].kind == "choice" and hits == trials >= 20:
        if len({option.text for option in rights}) == 1 or len({option.label for option in rights}) == 1:
            yield (
                f"{value} is always right, so its wording and its position must vary: "
                "give it a list of texts, and leave the options shuffled"
            )
    elif _exceeds(hits, trials, _COMMONEST_KEY):
        yield f"the key is {value} in {hits / trials:.0%} of variants"
    if parts[0].kind == "choice":
        idle = Counter(trap for sample, _ in asked for trap in set(sample.variant.key(name).idle))
        for trap, wins in idle.items():
            if _exceeds(wins, trials, _BEST_SHORTCUT):
                yield f"the shortcut {trap} gives the key in {wins / trials:.0%} of variants"
