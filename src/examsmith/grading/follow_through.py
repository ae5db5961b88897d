"""A named mistake is charged once. What may follow from any other slip is listed."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from examsmith.errors import quoted
from examsmith.grading.results import PartMark
from examsmith.model import Part

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_THOUSANDS = re.compile(r"(?<=\d)(?:,|\{,\})(?=\d{3})")


def carried(mark: PartMark, earlier: Mapping[str, PartMark]) -> PartMark:
    """The mark once the parts that lead to it are taken into account."""
    if mark.verdict not in ("trap", "wrong", "imprecise"):
        return mark
    problem, part = mark.boxes[0].problem, mark.boxes[0].blank.part
    # Online, a problem's parts may have had different numbers.
    before = {
        one.boxes[0].blank.part.name: one
        for one in earlier.values()
        if one.boxes and all(box.problem is problem for box in one.boxes + mark.boxes)
    }
    followed = set(part.follows)
    for other in reversed(problem.parts):
        if other.name in followed:
            followed.update(other.follows)
    sources = [one for name, one in before.items() if name in followed]
    made = {trap.id for source in sources for trap in source.traps}
    repeated = tuple(trap for trap in mark.traps if trap.id in made and not mark.other_faults)
    if repeated and part.options:
        # An option may be a guess, so every answer that it rests on must lead to it.
        direct = [before[name] for name in part.follows if name in before]
        if gaps := [one for one in direct if not _leads_to(one, repeated[0].id)]:
            return _listed(mark, f"It rests on {_named(gaps)}, and so has no follow-through credit.")
    if repeated:
        mark = replace(mark, points=mark.max, follow_through=True, traps=repeated)
    if mark.verdict == "wrong":
        sources = [
            one
            for name, one in before.items()
            if name in followed or (one.verdict != "right" and works_from(part, one.boxes[0].blank.part))
        ]
    # A named mistake that is carried forward explains this answer. Any other slip may.
    harmless = (
        ("right", "blank", "manual", "imprecise") if mark.verdict == "trap" else ("right", "blank", "manual")
    )
    slips = [one for one in sources if one.verdict not in harmless and not (repeated and one.traps)]
    if not slips:
        return mark
    question = "Does its follow-through credit stand?" if repeated else "Is it right on that working?"
    return _listed(mark, f"It follows a slip in {_named(slips)}. {question}")


def _leads_to(source: PartMark, trap: str) -> bool:
    """Whether the answer is the one that a student who made this mistake would give."""
    if any(own.id == trap for own in source.boxes[0].blank.part.traps):
        return any(own.id == trap for own in source.traps)
    return source.verdict in ("right", "imprecise")


def works_from(part: Part, source: Part) -> bool:
    """Whether the part's worked step uses the earlier answer, though its family may not say so."""
    if source.kind != "number":
        return False
    numbers = map(float, _NUMBER.findall(_THOUSANDS.sub("", part.step)))
    return abs(float(source.shown)) in numbers or ("\\" in source.exact_tex and source.exact_tex in part.step)


def _named(marks: list[PartMark]) -> str:
    return " and ".join(
        f"{one.boxes[0].label}, " + (f"answered {quoted(one.answer, 30)}" if one.answer else "left blank")
        for one in marks
    )


def _listed(mark: PartMark, reason: str) -> PartMark:
    return replace(mark, review=f"{reason} {mark.review}".strip())
