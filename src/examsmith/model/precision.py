"""How an answer is rounded for show, and how close a right answer must be."""

from decimal import Decimal
from fractions import Fraction

from examsmith.model.part import Unit


def precision_note(*, money: bool = True) -> str:
    """What a paper asks of typed numbers."""
    note = (
        "Keep full precision until the end. "
        "Give numbers exactly or to four decimals (three significant digits if that takes more)"
    )
    return f"{note}, and money to the cent." if money else f"{note}."


def as_written(number: str | float) -> Fraction:
    """The exact value of its decimal digits, several times faster than Fraction reads them."""
    return Fraction(*Decimal(str(number)).as_integer_ratio())


def scaled(value: Fraction, places: int) -> int:
    """value x 10^places, rounded half away from zero."""
    numerator, denominator = value.as_integer_ratio()
    if places < 0:
        denominator *= 10**-places
    else:
        numerator *= 10**places
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return -size if numerator < 0 else size


def round_half_away(value: Fraction, places: int) -> Fraction:
    size = scaled(value, places)
    return Fraction(size, 10**places) if places >= 0 else Fraction(size * 10**-places)


def fixed(value: Fraction, places: int, *, grouped: bool = False) -> str:
    """The value with this many decimals, rounded half away from zero."""
    size = scaled(value, places)
    if not places:
        return f"{size:,}" if grouped else str(size)
    digits = str(abs(size)).zfill(places + 1)
    whole = f"{int(digits[:-places]):,}" if grouped else digits[:-places]
    return f"{'-' if size < 0 else ''}{whole}.{digits[-places:]}"


def places_for(value: Fraction, digits: int) -> int:
    """The decimals that give a non-zero value this many significant digits; negative for large ones."""
    numerator, denominator = value.as_integer_ratio()
    top, bottom = str(abs(numerator)), str(denominator)
    exponent = len(top) - len(bottom) - (top < bottom.rstrip("0"))
    return digits - 1 - exponent


def shown_places(value: Fraction, unit: Unit = "plain") -> int:
    if unit == "count":
        return 0
    if unit == "money":
        return 2
    numerator, denominator = value.as_integer_ratio()
    return places_for(value, 3) if 0 < 100 * abs(numerator) < denominator else 4


def decimals_needed(value: Fraction, unit: Unit = "plain") -> int:
    """`shown_places`, less any zeros that end an exact value."""
    most = shown_places(value, "plain" if unit == "count" else unit)
    exact = next((places for places in range(most) if 10**places % value.denominator == 0), most)
    return most if exact and unit == "money" else exact


def shown(value: Fraction, unit: Unit = "plain") -> str:
    """Bare digits: four decimals or three significant digits, two for money, none for a whole number."""
    return fixed(value, 0 if value.denominator == 1 and unit != "money" else shown_places(value, unit))


def typeset(value: Fraction, unit: Unit = "plain", at_most: int | None = None) -> str:
    """`shown` as a reader expects it: with a true minus, and a dollar sign and commas for money."""
    is_money = unit == "money"
    # A trap can give a count that is not whole.
    places = 2 if is_money else 0 if value.denominator == 1 else shown_places(value)
    digits = fixed(value, places if at_most is None else min(places, at_most), grouped=is_money)
    return f"${digits}".replace("$-", "−$") if is_money else digits.replace("-", "−")


def _reach(size: int, denominator: int, unit: Unit) -> tuple[int, int]:
    """`tolerance` as a ratio of whole numbers, since every key, trap and option comes through here."""
    if unit == "count":
        return 0, 1
    if unit == "money":
        return 1, 100
    if not size:
        return 5, 100_000
    if 10 * size < denominator:
        return size, 100 * denominator
    return (1, 1000) if size < denominator else (size, 1000 * denominator)


def tolerance(value: Fraction, unit: Unit = "plain") -> Fraction:
    """How far either side of this key a right answer may lie, before widening for honest methods."""
    return Fraction(*_reach(abs(value.numerator), value.denominator, unit))


def accepted(value: Fraction, unit: Unit = "plain") -> tuple[float, float]:
    """The interval that `tolerance` gives."""
    numerator, denominator = value.as_integer_ratio()
    top, bottom = _reach(abs(numerator), denominator, unit)
    centre, step, scale = numerator * bottom, top * denominator, denominator * bottom
    return (centre - step) / scale, (centre + step) / scale
