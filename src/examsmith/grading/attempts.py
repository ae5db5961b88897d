"""Which of a student's attempts counts."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from examsmith.errors import InputError
from examsmith.grading.overrides import Given
from examsmith.grading.results import Graded, Override, Submission
from examsmith.notices import Notice, Refused
from examsmith.phrases import first_lines
from examsmith.quiz.kept import Attempt

Scorer = Callable[[Submission, Mapping[str, Override]], Graded]


def in_order(made: list[Submission], spares: Collection[str]) -> list[Submission]:
    """Sittings came in the order of their runs. Of two that came together, a spare was the second."""
    if len({one.retake for one in made}) > 1:
        places = sorted({(one.retake, _number(one)) for one in made})
        return [replace(one, attempt=1 + places.index((one.retake, _number(one)))) for one in made]
    on_spare = [not submission.papers.isdisjoint(spares) for submission in made]
    if sorted(on_spare) != [False, True] or any(submission.attempt for submission in made):
        return made
    return [replace(one, attempt=1 + is_spare) for one, is_spare in zip(made, on_spare, strict=True)]


def is_unordered(made: Sequence[Submission]) -> bool:
    return len({one.attempt for one in made} - {None}) < len(made)


def check_repetitions(repeated: list[list[Submission]], attempt: Attempt | None) -> None:
    unordered = list(filter(is_unordered, repeated))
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
        text += " Nothing here says which came first."
        raise Refused(Notice("attempts-unordered", text, advice, choices=("best",)))
    advice = "Choose one with `attempt` first, last or best."
    raise Refused(Notice("attempts-in-order", text, advice, choices=get_args(Attempt)))


def counting(made: Sequence[Submission], attempt: Attempt | None, score: Scorer, given: Given) -> Graded:
    if attempt == "best" and len(made) > 1:
        return _ranked(made, score, given)[0]
    return _marked(sorted(made, key=_number)[0 if attempt == "first" else -1], made, score, given)


def tied_to_the_leader(made: Sequence[Submission], score: Scorer, given: Given) -> Given:
    """A new override is for the attempt that the instructor was shown, though that may now lose its lead."""
    tied = {column: one for column, one in given.general.items() if one.question}
    ranked = _ranked(made, score, replace(given, general=tied))

    def subject(column: str) -> str:
        return next((g.marks[column].subject for g in ranked if column not in g.marked_apart), "")

    general = {c: replace(one, question=one.question or subject(c)) for c, one in given.general.items()}
    return replace(given, general=general)


def _ranked(made: Sequence[Submission], score: Scorer, given: Given) -> list[Graded]:
    """The best first. An answer that waits for a person may decide it, and so counts in full till then."""
    marked = (_marked(submission, made, score, given) for submission in sorted(made, key=_number))
    return sorted(marked, key=lambda graded: (-_most(graded), bool(graded.pending)))


def _marked(submission: Submission, made: Sequence[Submission], score: Scorer, given: Given) -> Graded:
    """An override for another attempt's answer says nothing of this one's, and must outlast its marking."""
    particular = given.only_for(submission)
    if len(made) == 1:
        return score(submission, given.general | particular)
    others = {
        column
        for column, one in given.general.items()
        if not one.fits(submission.boxes.get(column, ()))
        and any(one.fits(other.boxes.get(column, ())) for other in made)
    }
    graded = score(submission, {c: one for c, one in given.general.items() if c not in others} | particular)
    why = f"You have marked another attempt, and this one is from {submission.place}."
    waiting = {c: graded.marks[c] for c in graded.pending if c in others}
    marks = graded.marks | {c: replace(one, review=f"{one.review} {why}") for c, one in waiting.items()}
    return replace(graded, marks=marks, marked_apart=frozenset([*others, *particular]))


def _number(submission: Submission) -> int:
    return submission.attempt or 0


def _most(graded: Graded) -> float:
    return round((graded.score or 0) + sum(graded.marks[column].max for column in graded.pending), 9)
