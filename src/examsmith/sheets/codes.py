"""The code in each corner of a sheet, which says whose it is and what it asked."""

import hashlib
import re

import msgspec
from msgspec import Struct

from examsmith.lms.tags import problem_code
from examsmith.model import Paper
from examsmith.sheets.form import Form

# Each layout that has been printed. The first has no letter boxes, "no" bubbles or grey strip.
FIRST_LAYOUT, LAYOUT = 1, 2
# Thirty-four digits are the most that the smallest QR code holds with medium error correction.
_CODE = re.compile(f"([{FIRST_LAYOUT}-{LAYOUT}])" + r"(\d{6})(\d{9})(\d{8})(\d{6})(\d{3})([0-3])")


class Code(Struct, frozen=True):
    """Hashes, so that it gives away neither the seed nor an answer."""

    quiz: str
    paper: str
    questions: str
    form: str
    # From 0.
    side: int
    layout: int = LAYOUT

    def text(self, corner: int) -> str:
        return f"{self.layout}{self.quiz}{self.paper}{self.questions}{self.form}{self.side:03}{corner}"


def parse_code(text: str) -> tuple[Code, int] | None:
    """The code and its corner, if it is one of ours."""
    if not (found := _CODE.fullmatch(text)):
        return None
    return Code(found[2], found[3], found[4], found[5], int(found[6]), int(found[1])), int(found[7])


def quiz_stamp(seed: str) -> str:
    return _stamp(seed, 6)


def paper_stamp(paper: Paper) -> str:
    return _stamp(paper.id, 9)


def questions_stamp(paper: Paper) -> str:
    """An answer, typed or scanned, counts only while its problem's code stays the same."""
    return _stamp([paper.id, *map(problem_code, paper.problems)], 8)


def form_stamp(form: Form) -> str:
    return _stamp([form.width, form.shared, [(field.kind, field.size) for field in form.fields]], 6)


def _stamp(value: object, digits: int) -> str:
    digest = hashlib.sha256(msgspec.json.encode(value, order="sorted")).digest()
    return f"{int.from_bytes(digest) % 10**digits:0{digits}}"
