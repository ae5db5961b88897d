"""Changing one override in overrides.toml, and nothing else in the file."""

from pathlib import Path

from msgspec.structs import replace

from examsmith.errors import InputError
from examsmith.files.locking import locked
from examsmith.files.writing import save_file
from examsmith.grading.overrides import checked_points
from examsmith.grading.results import Override
from examsmith.grading.review import Query
from examsmith.grading.spreadsheets import is_date
from examsmith.quiz.overrides import (
    OVERRIDES_NAME,
    TABLES,
    Entries,
    edited,
    entries,
    entry_line,
    overrides_text,
    with_drop,
)


def override_lines(query: Query) -> str:
    """To copy and change. As it stands it changes no mark that has been given."""
    key, boxes = (query.override_id, query.column), query.mark.boxes
    # An answer that became a date, or that the scanner left unread, is better typed than given points.
    if query.mark.verdict == "unreadable" and any(is_date(b.cell) or "?" in b.cell.text for b in boxes):
        lines = [entry_line(("answer", *key), "?/?" if is_date(boxes[0].cell) else "?")]
    else:
        lines = [entry_line(("points", *key), round(query.points or 0, 4))]
    if query.override and query.override != query.mark.applied:
        lines.append(entry_line(("question", *key), query.mark.subject))
    return "\n".join(lines)


def set_override(
    folder: Path, query: Query, *, points: float | None = None, answer: str | None = None, comment: str = ""
) -> Query:
    """Give this answer these points, this reading or this comment; with none of them, remove its override.

    Returns the query with its new override, to pass next time. If the file says something else of this
    answer than the query knows, InputError is raised and nothing changes.
    """
    path, old = folder / OVERRIDES_NAME, query.override or Override()
    if points is not None:
        points = checked_points(points, query.max, f"{query.student}, {query.label}")
    new = Override(points, answer and answer.strip(), comment.strip())
    if new != Override():
        new = replace(new, question=query.mark.subject, ids=frozenset([query.override_id]))
    wanted = {
        (table, query.override_id, query.column): value
        for table in TABLES
        if (value := getattr(new, table)) != getattr(Override(), table)
    }
    with locked(folder):
        text = overrides_text(path)
        _, found = entries(text, path)
        ids = old.ids | {query.override_id}
        present = {key: value for key, value in found.items() if key[1] in ids and key[2] == query.column}
        shown = {key: value for key, value in present.items() if key[1] in (old.ids or ids)}
        _check_unchanged(shown, old, query, path)
        save_file(path, edited(text, present, wanted, path).encode())
    return replace(query, override=new if wanted else None)


def set_dropped(folder: Path, column: str, dropped: bool) -> None:
    """Take this part out of everyone's score, or put it back."""
    path = folder / OVERRIDES_NAME
    with locked(folder):
        text = overrides_text(path)
        others = [name for name in entries(text, path)[0] if name != column]
        save_file(path, with_drop(text, others + [column] * dropped).encode())


def _check_unchanged(present: Entries, known: Override, query: Query, path: Path) -> None:
    said = {
        table: value.strip() if isinstance(value, str) else value for (table, _, _), value in present.items()
    }
    if "points" in said:
        said["points"] = checked_points(said["points"], query.max, str(path))
    if (said.get("points"), said.get("answer"), said.get("comment", "")) != (
        known.points,
        known.answer,
        known.comment,
    ):
        raise InputError(f"{path} has changed for {query.student}, {query.label}, since that was shown.")
