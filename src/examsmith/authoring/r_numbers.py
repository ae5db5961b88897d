"""Numbers as R prints them. Each function formats a group, whose members share one layout."""

import math
import sys
from collections.abc import Iterable
from typing import SupportsFloat

BLANK = "____"


def numbers(values: Iterable[SupportsFloat], digits: int = 4) -> list[str]:
    """R's format(), unpadded: the decimals of the neediest entry, or scientific if that is narrower."""
    floats = [float(value) + 0.0 for value in values]  # Adding zero takes the sign off -0.0.
    if not floats:
        return []
    pieces = [f"{abs(value):.{digits - 1}e}".split("e") for value in floats]
    sizes = [(max(len(figures.replace(".", "").rstrip("0")), 1), int(power)) for figures, power in pieces]
    decimals = max(max(needed - power - 1, 0) for needed, power in sizes)
    fixed = [f"{value:.{decimals}f}" for value in floats]
    scientific = [f"{value:.{max(needed for needed, _ in sizes) - 1}e}" for value in floats]
    return min(fixed, scientific, key=lambda texts: max(map(len, texts)))


def number(value: SupportsFloat, digits: int = 4) -> str:
    return numbers([value], digits)[0]


def p_values(values: Iterable[float | None], digits: int = 4) -> list[str]:
    """R's format.pval(): ordinary values share a layout, small ones another, and tiny ones are a bound."""
    values = list(values)
    texts: dict[float | None, str] = {None: "NA"}
    width = 0
    for low, high in ((1e-4, math.inf), (sys.float_info.epsilon, 1e-4)):
        group = [value for value in values if value is not None and low <= value < high]
        texts.update(zip(group, numbers(group, digits), strict=True))
        width = max([width, *(len(texts[value]) for value in group)])
    # The bound is shortened to about the width of the others.
    figures = max(1, digits - 2)
    if width and figures + 6 > width:
        figures = max(1, min(figures, width - 7))
    tight = figures == 1 and width <= 6
    bound = ("<" if tight else "< ") + number(sys.float_info.epsilon, figures)
    return [texts.get(value, bound) for value in values]


def estimates(values: Iterable[SupportsFloat], digits: int = 4) -> list[str]:
    """Coefficients and standard errors, which R rounds together to suit the smallest of them."""
    floats = [float(value) for value in values]
    smallest = min((abs(value) for value in floats if value), default=0.1)
    places = max(1, digits - 1 - math.floor(math.log10(smallest)))
    texts = numbers((round(value, places) for value in floats), digits)
    return [text.rjust(max(map(len, texts))) for text in texts]


def statistics(values: Iterable[SupportsFloat], digits: int = 4) -> list[str]:
    """A column of test statistics."""
    return numbers((round(float(value), digits - 1) for value in values), digits)


def sums(values: Iterable[SupportsFloat], digits: int = 5) -> list[str]:
    """A column of an ANOVA table, which R rounds to suit the largest entry."""
    floats = [float(value) for value in values]
    largest = max(map(abs, floats), default=0)
    places = max(0, math.floor(digits - math.log10(largest) + 0.5)) if largest else digits
    return numbers((round(value, places) for value in floats), digits)
