"""Frozen plain data. Everything downstream of the engine works on these types alone."""

from examsmith.model.figure import Area, Arrow, Axis, Bars, Curve, Figure, Label, Points
from examsmith.model.problem import (
    DIFFICULTIES,
    PAPER_SIZES,
    Difficulty,
    Interval,
    Kind,
    Option,
    Paper,
    PaperSize,
    Part,
    Problem,
    Trap,
    TrapValue,
    Unit,
    part_label,
)

__all__ = [
    "DIFFICULTIES",
    "PAPER_SIZES",
    "Area",
    "Arrow",
    "Axis",
    "Bars",
    "Curve",
    "Difficulty",
    "Figure",
    "Interval",
    "Kind",
    "Label",
    "Option",
    "Paper",
    "PaperSize",
    "Part",
    "Points",
    "Problem",
    "Trap",
    "TrapValue",
    "Unit",
    "part_label",
]
