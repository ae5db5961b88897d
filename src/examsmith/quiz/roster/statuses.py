"""Whom a roster's role or status column leaves out: staff, and students who are not taking the course."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from examsmith.errors import quoted
from examsmith.notices import Notice, Refused
from examsmith.quiz.headings import plain_heading

_OUT = re.compile(
    r"(?:editing)?teach.*|instruct.*|ta|taenrollment|gsi|assistant|tutor.*|grader|reader|marker|lecturer|prof.*"
    r"|faculty|staff|observer.*|designer.*|manager|admin.*|builder|facilitator|guest|trainer.*|dozent.*"
    r"|enseignant.*|drop.*|withdr.*|wait.*|inactive|suspended|cancel.*|deleted|unenroll?ed|deregistered"
    r"|unavailable|not|longer"
)
_IN = re.compile(
    r"student.*|learner|participant|teilnehmer.*|etudiant.*|estudiante|enroll?ed|registered|active|current"
    r"|available|(?:under|post)?grad.*|freshman|sophomore|junior|senior|time|fulltime|parttime"
)


_ANSWERS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def status_in(heading: str, cell: str) -> str:
    """Under a heading such as "Dropped" or "Drop date", any cell that is not a no means that heading."""
    if not re.search("drop|withdr", heading.casefold()):
        return cell
    is_no = not plain_heading(cell).strip("0") or _ANSWERS.get(plain_heading(cell)) is False
    return "" if is_no or plain_heading(cell) in ("na", "null", "none") else heading


def _takes_part(status: str) -> bool | None:
    if plain_heading(status) in _ANSWERS:
        return _ANSWERS[plain_heading(status)]
    words = [plain_heading(word) for word in re.findall(r"[^\W_]+", status)]
    if any(map(_OUT.fullmatch, words)):
        return False
    return True if not words or any(map(_IN.fullmatch, words)) else None


def left_out(
    path: Path, heading: str, cells: Iterable[str], include: Collection[str], exclude: Collection[str]
) -> set[str]:
    """The values of one column that get no paper. The instructor's word comes before ours."""
    told = {plain_heading(s): True for s in include} | {plain_heading(s): False for s in exclude}
    verdicts = {
        status: told.get(plain_heading(status), _takes_part(status)) for status in dict.fromkeys(cells)
    }
    unclear = tuple(status for status, verdict in verdicts.items() if verdict is None)
    # What every row says tells no one apart.
    if unclear and len(verdicts) > 1:
        values = " or ".join(map(quoted, unclear[:12]))
        text = f"{path}: cannot tell who gets a paper where {quoted(heading)} is {values}."
        raise Refused(
            Notice("roster-status", text, "Name each with `include` or `exclude`.", "include", unclear)
        )
    return {status for status, verdict in verdicts.items() if verdict is False}
