"""Wording that messages and pages share."""

from collections.abc import Sequence


def counted(count: float, noun: str) -> str:
    """1 point, 2.5 points, 1,200 points."""
    return f"{count:,.12g} {noun}{'' if count == 1 else 's'}"


def some(names: Sequence[str], most: int = 6) -> str:
    """The first few, and how many more there are."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def student_label(id: str, name: str) -> str:
    return f"{name} ({id})" if name and name != id else id


def first_lines(lines: Sequence[str], most: int = 10) -> str:
    """A line each for the first few, and one for how many more there are."""
    return "\n".join([*lines[:most], *[f"And {len(lines) - most:,} more."] * (len(lines) > most)])


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
