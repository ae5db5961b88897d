"""What a record's types cannot rule out, and grading relies on."""

import re
from collections.abc import Iterator, Sequence

from examsmith.errors import quoted
from examsmith.model import Paper, Part

_SHOWN = re.compile(r"-?\d+(\.\d+)?")


def faults_of(papers: Sequence[Paper]) -> Iterator[str]:
    if not papers or not (asked := _asked(papers[0])):
        yield "there is nothing to answer - at `$.papers`"
        return
    seen = set()
    for index, paper in enumerate(papers):
        place = f"$.papers[{index}]"
        if paper.id in seen:
            yield f"the id {quoted(paper.id)} is repeated - at `{place}`"
        seen.add(paper.id)
        if _asked(paper) != asked:
            yield f"its parts differ from the first paper's - at `{place}`"
        for number, problem in enumerate(paper.problems):
            for position, part in enumerate(problem.parts):
                if not _has_key(part):
                    yield f"the key does not fit the part - at `{place}.problems[{number}].parts[{position}]`"


def _asked(paper: Paper) -> list[tuple[str, str]]:
    return [(problem.id, part.name) for problem in paper.problems for part in problem.parts]


def _has_key(part: Part) -> bool:
    right = sum(option.correct for option in part.options)
    if part.points < 0 or (part.options and (right < 1 if part.select_all else right != 1)):
        return False
    match part.kind, part.value:
        case "number", float(value) if _SHOWN.fullmatch(part.shown):
            values: tuple[float, ...] = (value,)
        case "vector", tuple(values):
            pass
        case _:
            return part.kind == "written" or (part.kind == "choice" and bool(part.options))
    intervals = part.intervals
    return len(intervals) == len(values) and all(
        low <= value <= high for value, (low, high) in zip(values, intervals, strict=True)
    )
