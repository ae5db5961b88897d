"""Stories for problems about variables in different units."""

from typing import NamedTuple


class Records(NamedTuple):
    # Starts a sentence.
    analyst: str
    case: str
    # The two variables, and their units.
    names: tuple[str, str]
    units: tuple[str, str]
    # Two related amounts of money: the first is kept in dollars, the second in thousands.
    amounts: tuple[str, str]


RECORDS = (
    Records(
        "An auto insurer",
        "vehicle",
        ("age", "annual distance"),
        ("years", "thousands of miles"),
        ("premium", "vehicle value"),
    ),
    Records(
        "A life insurer",
        "policyholder",
        ("age", "income"),
        ("years", "thousands of dollars"),
        ("premium", "sum insured"),
    ),
    Records(
        "A bank",
        "borrower",
        ("time in work", "savings"),
        ("years", "thousands of dollars"),
        ("monthly payment", "loan amount"),
    ),
    Records(
        "A clinic",
        "patient",
        ("weight", "resting pulse"),
        ("kilograms", "beats per minute"),
        ("drug spending", "hospital spending"),
    ),
    Records(
        "A property insurer",
        "house",
        ("roof age", "floor area"),
        ("years", "hundreds of square feet"),
        ("premium", "rebuilding cost"),
    ),
    Records(
        "A pension fund",
        "member",
        ("service", "salary"),
        ("years", "thousands of dollars"),
        ("monthly contribution", "account balance"),
    ),
    Records(
        "A crop insurer",
        "farm",
        ("rainfall", "yield"),
        ("inches", "bushels per acre"),
        ("seed cost", "revenue"),
    ),
)
