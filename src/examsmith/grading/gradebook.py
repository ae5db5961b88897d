"""gradebook.csv. Importing it changes no grade but this quiz's, and erases none."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from examsmith.errors import quoted
from examsmith.files.tables import csv_bytes
from examsmith.grading.results import Graded, figure
from examsmith.notices import Notice
from examsmith.phrases import counted, some
from examsmith.quiz.headings import plain_heading
from examsmith.quiz.record import Record, Roster

# What each platform that finds a column by its heading adds to the column's name in an export.
_SUFFIXES = {
    "canvas": re.compile(r"\s*\(\d+\)$"),
    "blackboard": re.compile(r"\s*(?:\[Total Pts:.*\])?\s*(?:\|\s*\d+)?$"),
    "brightspace": re.compile(r"\s+(?:Points Grade|Grade Symbol|Text Grade)(?:\s*<.*>)?$", re.IGNORECASE),
}
# Canvas takes a column with these words for a total, and ignores it.
_CANVAS_TOTAL = re.compile(r"\b(Current|Final) (Score|Grade|Points)\b")


class Gradebook(Struct, frozen=True):
    roster: Roster
    heading: str
    most: float
    # Only students with a grade, since a platform takes an empty cell as an order to erase one.
    graded: list[Graded]

    def csv(self) -> bytes:
        roster = self.roster
        if roster.platform == "plain":
            rows = [[g.student.id, g.student.name, figure(g.score)] for g in self.graded]
            return csv_bytes([["id", "name", self.heading], *rows])
        rows = [[*roster.students[g.student.id], figure(g.score)] for g in self.graded]
        if roster.platform == "canvas":
            rows.insert(0, ["    Points Possible", *[""] * (len(roster.columns) - 1), figure(self.most)])
        rows.insert(0, [*roster.columns, self.heading])
        return _brightspace(rows) if roster.platform == "brightspace" else csv_bytes(rows)


def _brightspace(rows: list[list[str]]) -> bytes:
    """It takes a student's id and username, and no other detail."""
    headings = list(map(plain_heading, rows[0]))
    columns = [headings.index(name) for name in ("orgdefinedid", "username") if name in headings]
    ends = ["End-of-Line Indicator", *"#" * (len(rows) - 1)]
    return csv_bytes([*(row[n] for n in columns), row[-1], end] for row, end in zip(rows, ends, strict=True))


def grade_heading(
    roster: Roster, title: str, code: str, named: str | None, earlier: str, is_reused: Callable[[], bool]
) -> tuple[str, list[Notice]]:
    """The column that is named, or the earlier run's, or one that the platform cannot already have."""
    if (suffix := _SUFFIXES.get(roster.platform)) is None:
        return named or earlier or title, []
    existing = {suffix.sub("", heading).casefold(): heading for heading in roster.other_columns or ()}
    notices = []
    if named:
        # Blackboard fills a column only by the number at the end of its heading.
        heading = existing.get(named.casefold(), named) if roster.platform == "blackboard" else named
    elif earlier:
        heading = earlier
    elif (
        roster.other_columns is None
        or title.strip().casefold() in existing
        or suffix.sub("", title) != title
        or is_reused()
    ):
        heading = f"{title} (examsmith {code[:4]})"
        has = "has" if title.strip().casefold() in existing else "may have"
        text = f"The platform {has} a column {quoted(title)}, so the grades go to {quoted(heading, 200)}."
        notices.append(Notice("column-taken", text, "To fill a column that is there, name it with `column`."))
    else:
        heading = title
    if roster.platform == "canvas" and not named:
        heading = _CANVAS_TOTAL.sub(r"\1-\2", heading)
    if roster.platform == "brightspace" and not suffix.search(heading):
        heading += " Points Grade"
    if roster.platform == "blackboard" and "|" not in heading:
        text = "Blackboard adds a new column as text, worth 0 points: edit the column after you upload it."
        notices.append(Notice("column-is-text", text, "Or make the column first, and name it with `column`."))
    return heading, notices


def with_grades(
    students: Sequence[Graded], record: Record, roster: Roster, *, provisional: bool, suspect: bool
) -> tuple[list[Graded], list[Notice]]:
    """Who goes into the gradebook. The notices say who is left out."""
    listed, notices, strangers, held = [], [], [], 0
    for graded in students:
        key = graded.student.id
        if graded.absent:
            continue
        if key in record.dropped:
            text = f"{graded.student} has left the roster, and so is not in the gradebook."
            notices.append(Notice("note", text))
        elif roster.platform != "plain" and key not in roster.students:
            text = f"{graded.student} is not in the gradebook, as no student on the roster has that id."
            advice = "For a spare paper, type the student's id in the sheet's name column."
            notices.append(Notice("spare" if key in record.spares else "note", text, advice))
        else:
            held += bool(graded.pending)
            if record.roster.students and key not in record.roster.students and key not in record.spares:
                strangers.append(str(graded.student))
            if provisional or not (graded.pending or suspect):
                listed.append(graded)
    if strangers:
        text = f"The gradebook has ids that are not on the roster: {some(strangers)}."
        notices.append(Notice("note", text, "If one is a slip, correct it and grade that file again."))
    if held:
        who = f"{counted(held, 'student')} {'has' if held == 1 else 'have'}"
        outcome = "counts those as 0" if provisional else "has no row for them yet"
        text = f"{who} answers for you to mark, and the gradebook {outcome}. The report lists each answer."
        notices.append(Notice("unmarked", text))
    return listed, notices
