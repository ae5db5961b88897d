"""A part's right answer and its working, as the terminal and the page give it in feedback."""

from examsmith.model import Part, Problem
from examsmith.rendering import problems

_LONGEST_EXACT_FORM = 60


def key_text(part: Part) -> str:
    """The right answer as prose, with its exact form where that is short and says more."""
    values = part.value if isinstance(part.value, tuple) else (part.value,)
    rounded = any(isinstance(value, float) and round(value, 4) != value for value in values)
    exact = problems.exact(part) if rounded and not part.options else ""
    return problems.answer(part) + (f" (exactly {exact})" if 0 < len(exact) <= _LONGEST_EXACT_FORM else "")


def working(part: Part, problem: Problem) -> str:
    """The step that reaches the answer, unless it also reaches that of a part still to be asked."""
    later = problem.parts[problem.parts.index(part) + 1 :]
    return "" if any(other.step == part.step for other in later) else part.step
