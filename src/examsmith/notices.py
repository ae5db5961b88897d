"""What a job has to tell or ask the instructor, as data for the terminal or a browser to word."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from examsmith.errors import InputError
from examsmith.phrases import first_lines

_MOST_LISTED = 20

Kind = Literal[
    "note",
    "files",
    # Of a build.
    "option",  # The options do not go together.
    "roster-column",  # Which column holds the ids or the names is not known.
    "roster-status",  # Whether a role or status gets a paper is not known.
    "roster-skipped",  # Rows or sheets that get no paper.
    "same-student",  # Whether a paper's student is the one on the roster now is not known.
    "papers-change",  # What may have been handed out changes.
    "keys-change",
    "papers-added",
    "papers-unlisted",
    "renamed",
    "redrawn",
    "no-record",  # The folder has papers or keys, and no record of them.
    "work-displaced",  # Answers or overrides belong to questions that change.
    "untrusted",  # Code would run from a folder that the user has not named.
    "remembered",  # An option of the last build applies again.
    "problem",  # A problem may not be what was meant.
    "time",
    "grade-again",
    # Of a scan. Scripts rely on these.
    "no-code",
    "unreadable",
    "other-quiz",
    "outdated",
    "two-sheets",
    "no-id",
    "no-answers",
    "correction-kept",
    "missing",
    # Of grading.
    "another-quiz",
    "answers-in-doubt",  # Whether new answers correct earlier ones is not known.
    "answers-kept",
    "answers-outdated",
    "answers-replaced",
    "attempts-in-order",
    "attempts-one-id",  # Two scanned sheets give one id, and may be two students'.
    "attempts-unordered",
    "column-taken",
    "column-is-text",
    "earlier-grades",
    "spare",
    "unmarked",
]


class Notice(Struct, frozen=True):
    kind: Kind
    # A sentence that suits any interface.
    text: str
    # What to do about it. It names the job's options in backticks, as Python spells them.
    advice: str = ""
    # The option that answers a question, and the values to choose from.
    option: str = ""
    choices: tuple[str, ...] = ()
    papers: tuple[str, ...] = ()
    problem: str = ""

    def __str__(self) -> str:
        return f"{self.text} {self.advice}".strip()


class Refused(InputError):
    """A job that cannot go on until the instructor has answered these."""

    def __init__(self, *notices: Notice) -> None:
        super().__init__(_listed(notices))
        self.notices = notices


def _listed(notices: Sequence[Notice]) -> str:
    """A line each, with advice that several share given once, after them."""
    if len(notices) == 1:
        return str(notices[0])
    advice = dict.fromkeys(notice.advice for notice in notices[:_MOST_LISTED] if notice.advice)
    lines = first_lines([f"  - {notice.text}" for notice in notices], _MOST_LISTED)
    return "\n".join(["nothing was written, because:", lines, *advice])
