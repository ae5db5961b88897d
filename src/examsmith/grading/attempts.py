"""Which of a student's attempts counts."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from examsmith.errors import InputError
from examsmith.grading.results import Graded, Override, Submission
from examsmith.notices import Notice, Refused
from examsmith.phrases import first_lines
from examsmith.quiz.kept import Attempt

Given = Mapping[str, Override]
Scorer = Callable[[Submission, Given], Graded]


def in_order(made: list[Submission], spares: Collection[str]) -> list[Submission]:
    """A student who sat two papers, of which one is a spare, sat the spare second."""
    on_spare = [not submission.papers.isdisjoint(spares) for submission in made]
    if sorted(on_spare) != [False, True] or any(submission.attempt for submission in made):
        return made
    return [replace(one, attempt=1 + is_spare) for one, is_spare in zip(made, on_spare, strict=True)]


def check_repetitions(repeated: list[list[Submission]], attempt: Attempt | None) -> None:
    unordered = [made for made in repeated if len({s.attempt for s in made} - {None}) < len(made)]
    if attempt == "best" or not (faulty := unordered if attempt else repeated):
        return
    lines = [
        f"{second.place}: the student {second.student} is repeated from {first.place}."
        for first, second, *_ in faulty
    ]
    text = first_lines(lines)
    if any(len({submission.student.name for submission in made}) > 1 for made in faulty):
        advice = "If students shared a version, give each their own id, and the version in a `paper` column."
        raise InputError(f"{text} {advice}")
    if unordered:
        advice = "Delete one of the rows, or give `attempt` best."
        raise Refused(Notice("attempts-unordered", f"{text} Nothing here says which came first.", advice))
    raise Refused(Notice("attempts-in-order", text, "Choose one with `attempt` first, last or best."))


def counting(made: Sequence[Submission], attempt: Attempt | None, score: Scorer, given: Given) -> Graded:
    made = sorted(made, key=lambda submission: submission.attempt or 0)
    if attempt == "best" and len(made) > 1:
        return _best(made, score, given)
    return score(made[0 if attempt == "first" else -1], given)


def _best(made: Sequence[Submission], score: Scorer, given: Given) -> Graded:
    """An answer that waits for a person may decide it, and so counts in full until it is settled."""
    plain = [score(submission, {}) for submission in made]
    to_beat = max(graded.score or 0 for graded in plain)
    # An override that settles one attempt's answer says nothing of another's mark.
    settling = {
        column
        for graded in plain
        for column in graded.pending
        if _most(graded) >= to_beat and column in given and given[column].fits(graded.marks[column].boxes)
    }
    marked = [
        score(submission, {c: one for c, one in given.items() if c in graded.pending or c not in settling})
        for submission, graded in zip(made, plain, strict=True)
    ]
    settled = [column for column, one in given.items() if (one.points, one.answer) != (None, None)]
    return max(marked, key=lambda graded: _most(graded, settled))


def _most(graded: Graded, settled: Collection[str] = ()) -> float:
    return (graded.score or 0) + sum(graded.marks[c].max for c in graded.pending if c not in settled)
