"""All that a problem family imports. See docs/authoring.md."""

from fractions import Fraction

from examsmith.authoring.answers import (
    Answer,
    Answers,
    Wrong,
    choice,
    count,
    direction,
    dollars,
    number,
    proportion,
    undefined,
    vector,
    written,
)
from examsmith.authoring.draw import Draw
from examsmith.authoring.exact import Exact, Phi, cos_third, exp, log, power, ratio, rounded, sqrt, tidy
from examsmith.authoring.family import Family
from examsmith.authoring.givens import Givens, Matrix, Numbers, Wholes, given, require
from examsmith.authoring.text import cents, dec, listed, money, num, paren, pct, plural, table
from examsmith.model import Area, Arrow, Axis, Bars, Curve, Difficulty, Figure, Label, Points, Trap

__all__ = [
    "Answer",
    "Answers",
    "Area",
    "Arrow",
    "Axis",
    "Bars",
    "Curve",
    "Difficulty",
    "Draw",
    "Exact",
    "Family",
    "Figure",
    "Fraction",
    "Givens",
    "Label",
    "Matrix",
    "Numbers",
    "Phi",
    "Points",
    "Trap",
    "Wholes",
    "Wrong",
    "cents",
    "choice",
    "cos_third",
    "count",
    "dec",
    "direction",
    "dollars",
    "exp",
    "given",
    "listed",
    "log",
    "money",
    "num",
    "number",
    "paren",
    "pct",
    "plural",
    "power",
    "proportion",
    "ratio",
    "require",
    "rounded",
    "sqrt",
    "table",
    "tidy",
    "undefined",
    "vector",
    "written",
]
