"""What becomes of overrides.toml when a rebuild changes a question or its points."""

from pathlib import Path

from examsmith.quiz.ids import loose_id
from examsmith.quiz.kept import Kept, answered, read_kept
from examsmith.quiz.outdated import Outdated
from examsmith.quiz.overrides import Entries, edited, entries, overrides_text, student_and_subject, with_drop
from examsmith.quiz.points import points_meant, same_share
from examsmith.quiz.record import GRADED_NAME


def remaining_overrides(path: Path, outdated: Outdated, sat: dict[str, set[str]]) -> tuple[str, int]:
    """The file's new content, and how many entries it loses.

    An override is on the question that the student was graded on. Before any grading, it is on the paper that
    a sheet says they `sat`, or else on their own.
    """
    codes: dict[tuple[str, str], set[str]] = {}
    for student, column, code in answered(path.parent):
        codes.setdefault((loose_id(student), column), set()).add(code)

    ties = _ties(path)

    def is_gone(typed: str, column: str) -> bool:
        typed, subject = student_and_subject(typed)
        own = outdated.paper_of(typed)
        student = loose_id(own or typed)
        if own in outdated.left:
            return True
        # Its id may have been corrected since.
        if not subject and (student, column) not in codes:
            subject = found.get(("question", typed, column)) or ties.get((student, column), "")
        if graded_on := {str(subject).partition(".")[0]} if subject else codes.get((student, column)):
            return not graded_on <= outdated.codes
        return any(outdated.on_paper(paper_id, column) for paper_id in sat.get(student) or [own or ""])

    text = overrides_text(path)
    drop, found = entries(text, path)
    gone = {key for key in found if is_gone(*key[1:])}
    text = edited(text, gone, {}, path)
    if (still := [column for column in drop if not outdated.on_every_paper(column)]) != drop:
        text = with_drop(text, still)
    return text, len(gone) + len(drop) - len(still)


def rescaled(text: str, path: Path, worths: dict[str, tuple[float, float]]) -> tuple[str, int]:
    """Full marks stay full marks when a part's points change. Returns how many marks change too."""
    found, tied = entries(text, path)[1], _ties(path)
    marks: Entries = {}
    questions: Entries = {}
    for (table, student, column), value in found.items():
        was, now = worths.get(column, (0, 0))
        if table == "points" and was and type(value) in (int, float) and (points := points_meant(value, was)):
            marks[table, student, column] = same_share(points, was, now)
            # Grading would take a changed line for a new mark, and give it to whatever answer is there.
            if (key := ("question", student, column)) not in found and tied.get((loose_id(student), column)):
                questions[key] = tied[loose_id(student), column]
    return edited(text, marks, marks | questions, path) if marks else text, len(marks)


def _ties(path: Path) -> dict[tuple[str, str], str]:
    """The answer that grading has tied each override to, by loose id and part."""
    applied = (read_kept(path.parent / GRADED_NAME) or Kept()).overrides
    return {(loose_id(id), c): subject for id, own in applied.items() for c, (subject, _) in own.items()}
