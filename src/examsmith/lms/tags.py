"""The tag that opens an exported question's text, by which a platform's results find their problem.

`[ref 7KQ2M4XA5B]` names all the machine-marked parts of one paper's problem. `[ref 7KQ2M4XA5B-2]` names its
second part, `-2V1` that part's first coordinate, and `-2E3` a part whose answer is entered times 1,000.
Platforms report a question's text, flattened and perhaps cut short, but not its name.
"""

import base64
import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache

import msgspec
from msgspec import Struct

from examsmith.lms.blanks import Blank, machine_marked
from examsmith.model import Option, Paper, Part, Problem

_TAG = re.compile(r"\[ref\s+([A-Z2-7]{10})(?:-(\d{1,3})(?:V(\d{1,3}))?(?:E(\d{1,3}))?)?\]", re.IGNORECASE)
_FIRST_GAP = re.compile(r"\s*([^\W\d]+)\s*1\s*:")
_OPTION_LETTER = re.compile(r"\s*([A-Za-z])\.(?:\s|$)")


class Tagged(Struct, frozen=True):
    """What an exported question asks. A random draw often gives a student another's paper."""

    paper: Paper
    problem: Problem
    blanks: tuple[Blank, ...]

    def answers(self, response: str) -> list[str]:
        """The text entered in each blank, given the question's one cell in the platform's report."""
        # Moodle joins a cloze question's answers as "part 1: 0.9; part 2: B. Two", in the teacher's language.
        first = _FIRST_GAP.match(response)
        if len(self.blanks) == 1 and (first is None or self.blanks[0].part.kind == "written"):
            return [response.strip()]
        if first is None:
            return [""] * len(self.blanks)
        answers, rest = [], response[first.end() :]
        for number in range(2, len(self.blanks) + 1):
            answer, *later = re.split(rf";\s*{re.escape(first[1])}\s*{number}\s*:", rest, maxsplit=1)
            answers.append(answer.strip())
            rest = "".join(later)
        return [*answers, rest.strip()]


def problem_code(problem: Problem) -> str:
    """Ten characters that name one paper's problem. No key goes in, so none can be guessed from it."""
    asked = [(part.name, part.prompt, [option.text for option in part.options]) for part in problem.parts]
    return _code(msgspec.json.encode([problem.id, problem.seed, problem.statement, asked]))


@lru_cache(maxsize=64)
def _code(content: bytes) -> str:
    return base64.b32encode(hashlib.sha256(content).digest()[:10]).decode("ascii")[:10]


def tag(code: str, blank: Blank | None = None) -> str:
    """The tag of a question that asks this one blank, or else every machine-marked part of the problem."""
    if blank is None:
        return f"[ref {code}]"
    coordinate = "" if blank.coordinate is None else f"V{blank.coordinate + 1}"
    power = f"E{blank.power}" if blank.power else ""
    return f"[ref {code}-{blank.position + 1}{coordinate}{power}]"


def has_tag(text: str) -> bool:
    return _TAG.search(text) is not None


class TagIndex:
    """Looks up the tags of a quiz's papers. A problem that papers share belongs to the first of them."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        self._problems: dict[str, tuple[Paper, Problem]] = {}
        for paper in papers:
            for problem in paper.problems:
                self._problems.setdefault(problem_code(problem), (paper, problem))

    def find(self, text: str) -> Tagged | None:
        """What the question with this text asks; None if it has no tag, or the tag of another quiz."""
        match = _TAG.search(text)
        if match is None or match[1].upper() not in self._problems:
            return None
        paper, problem = self._problems[match[1].upper()]
        if match[2] is None:
            return Tagged(paper, problem, tuple(machine_marked(problem)))
        position = int(match[2]) - 1
        if not 0 <= position < len(problem.parts):
            return None
        coordinate = None if match[3] is None else int(match[3]) - 1
        blank = Blank(position, problem.parts[position], coordinate, int(match[4] or 0))
        return Tagged(paper, problem, (blank,)) if blank.exists else None


def lettered(option: Option) -> str:
    """What an exported option starts with, since platforms report its text and not its place."""
    return f"{option.label}. "


def reported_option(part: Part, reported: str) -> Option | None:
    """The option that a platform reports as this text."""
    match = _OPTION_LETTER.match(reported)
    return next((option for option in part.options if match and option.label == match[1].upper()), None)
