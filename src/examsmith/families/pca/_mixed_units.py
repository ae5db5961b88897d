"""Stories for problems about variables in different units."""

from typing import NamedTuple


class Records(NamedTuple):
    # Starts a sentence.
    analyst: str
    case: str
    # The two variables, their units, and the sign that their correlation would have.
    names: tuple[str, str]
    units: tuple[str, str]
    sign: int
    # Two related amounts of money: the first is kept in dollars, the second in thousands.
    amounts: tuple[str, str]


RECORDS = (
    Records(
        "An auto insurer",
        "driver",
        ("experience", "annual distance"),
        ("years", "thousands of miles"),
        -1,
        ("premium", "vehicle value"),
    ),
    Records(
        "A life insurer",
        "policyholder",
        ("time insured", "cover"),
        ("years", "tens of thousands of dollars"),
        1,
        ("premium", "death benefit"),
    ),
    Records(
        "A bank",
        "borrower",
        ("job tenure", "card debt"),
        ("years", "hundreds of dollars"),
        -1,
        ("monthly payment", "loan size"),
    ),
    Records(
        "A clinic",
        "patient",
        ("exercise", "resting pulse"),
        ("hours a month", "beats per minute"),
        -1,
        ("drug spending", "hospital spending"),
    ),
    Records(
        "A property insurer",
        "house",
        ("frontage", "floor area"),
        ("yards", "hundreds of square feet"),
        1,
        ("premium", "rebuilding cost"),
    ),
    Records(
        "A pension fund",
        "member",
        ("service", "monthly pay"),
        ("years", "hundreds of dollars"),
        1,
        ("monthly contribution", "account balance"),
    ),
    Records(
        "A crop insurer",
        "farm",
        ("rainfall", "yield"),
        ("inches", "bushels per acre"),
        1,
        ("seed cost", "revenue"),
    ),
)
