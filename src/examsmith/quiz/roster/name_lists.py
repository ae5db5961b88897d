"""Which lines of a bare list of names are titles and footnotes, with no other column to tell by."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from examsmith.errors import quoted
from examsmith.notices import Notice, Refused
from examsmith.quiz.headings import plain_heading

_MARKER = re.compile(r"\A(?:\d{1,5}[.)]|[-–•*])\s+")
_TITLE_WORD = re.compile(
    r"class(?:list)?|liste?|roster|roll|register|attendance|course|module|section|group|tutorial|lecture|seminar"
    r"|semester|term|students?|candidates|participants|enroll?ment|instructor|teacher|quiz|exam|midterm"
    r"|statistic.*|actuarial|learning|report|export(?:ed)?|printed|generated|updated|total"
)
# These are also in people's names.
_SUPPORTING_WORD = re.compile(r".*\d.*|[a-z]|spring|summer|fall|autumn|winter")


def without_marker(line: str) -> str:
    """The name after a list's number or bullet."""
    return _MARKER.sub("", line)


def _signs(line: str, on_top: bool) -> int:
    """Of a title. One alone leaves it in doubt, since Class is also a surname."""
    words = [plain_heading(word) for word in line.split()]
    if line.startswith("# ") or ":" in line:
        return 2
    strong = sum(bool(_TITLE_WORD.fullmatch(word)) for word in words)
    if on_top and re.search(r"\d\d", line):
        strong += 1
    return strong and strong + sum(bool(_SUPPORTING_WORD.fullmatch(word)) for word in words)


def titles(path: Path, lines: Sequence[str], include: Collection[str], exclude: Collection[str]) -> set[str]:
    """The lines that are no student. The instructor's word comes before ours."""
    # Where most have a number, as in "Ada Pell (501)", one on the top line says nothing.
    numbered = 2 * sum(bool(re.search(r"\d", line)) for line in lines) > len(lines)
    signs = {line: _signs(line, at == 0 and not numbered) for at, line in enumerate(lines)}
    # "Student 1", "Student 2" and so on.
    if len({re.sub(r"\d+|\b\w\b", "", line) for line in lines}) == 1:
        signs = dict.fromkeys(signs, 0)
    told = {plain_heading(line): 0 for line in include} | {plain_heading(line): 2 for line in exclude}
    signs = {line: told.get(plain_heading(line), count) for line, count in signs.items()}
    if unclear := tuple(line for line, count in signs.items() if count == 1):
        text = (
            f"{path}: cannot tell whether {' or '.join(map(quoted, unclear[:12]))} is a student or a title."
        )
        raise Refused(
            Notice("roster-status", text, "Name each with `include` or `exclude`.", "include", unclear)
        )
    return {line for line, count in signs.items() if count}
