"""Moodle's embedded-answer syntax: `{weight:TYPE:=right~%0%wrong#feedback}`."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from examsmith.lms.markup import percent
from examsmith.model import Part

# Options are radio buttons or tick boxes, since a drop-down list cannot show math.
Kind = Literal["NUMERICAL", "MULTICHOICE_V", "MULTIRESPONSE"]
_GAP_START = re.compile(r"\{(?=#|\d*:)")
_PLACEHOLDER = re.compile(r"\{#(\d+)\}")


class Answer(NamedTuple):
    """An option's HTML, or a number with its margin, or `*` for any other number."""

    text: str
    # Of the mark.
    share: float
    feedback: str = ""
    margin: str = ""


class Gap(NamedTuple):
    weight: int
    kind: Kind
    answers: Sequence[Answer]

    @property
    def text(self) -> str:
        return f"{{{self.weight}:{self.kind}:{'~'.join(map(self._alternative, self.answers))}}}"

    def _alternative(self, answer: Answer) -> str:
        # Moodle shares the mark between the right tick boxes by itself.
        is_right = answer.share == 1 or (answer.share > 0 and self.kind == "MULTIRESPONSE")
        return (
            ("=" if is_right else f"%{percent(answer.share)}%")
            + (f"{answer.text}:{answer.margin}" if answer.margin else _inside_gap(answer.text))
            + (f"#{_inside_gap(answer.feedback)}" if answer.feedback else "")
        )


def kind_of(part: Part) -> Kind:
    return "MULTIRESPONSE" if part.select_all else "MULTICHOICE_V" if part.options else "NUMERICAL"


def filled(text: str, gaps: Sequence[Gap]) -> str:
    """With each gap in place of its {#N}."""
    return _PLACEHOLDER.sub(lambda place: gaps[int(place[1]) - 1].text, text) if gaps else text


def _inside_gap(html: str) -> str:
    """Moodle decodes entities once and then unescapes `\\}` and `\\#`, so the order here matters."""
    text = html.replace("~", "&#126;").replace("&", "&amp;").replace("#", "\\#").replace("}", "\\}")
    return text + " " if text.endswith(("\\", "&amp;")) else text


def outside_gaps(html: str) -> str:
    """HTML in which nothing reads as a gap or as a gap's placeholder."""
    return _GAP_START.sub("&#123;", html)


@lru_cache(maxsize=256)
def _share(points: float) -> Fraction:
    return Fraction(points).limit_denominator(10_000)


def weights(points: Sequence[float]) -> list[int]:
    """The points themselves if they are whole, or else the least whole numbers in their proportion."""
    shares = list(map(_share, points))
    scale = math.lcm(*(share.denominator for share in shares))
    whole = [int(share * scale) for share in shares]
    if not any(whole):
        # Moodle divides by the sum of the weights.
        return [1] * len(whole)
    common = math.gcd(*whole) if scale > 1 else 1
    return [weight // common for weight in whole]
