"""One spelling for the many ways to type the same thing.

The drill page is given these same patterns, so they keep to what Python and JavaScript read alike.
"""

import re
import unicodedata
from functools import cache, lru_cache

from examsmith.marking.arithmetic import MAX_LENGTH

Spellings = tuple[tuple[str, str], ...]

# Before Unicode's compatibility forms, which would make 4² into 42 and 1½ into 11/2.
RAISED: Spellings = (("[⁺⁻⁰¹²³⁴-⁹]+|ᵀ", r"^\g<0>"), ("[¼-¾⅐-⅞]", r" \g<0>"))
_MONEY = "(?:[$€£]|usd|eur(?:os?)?|dollars?)"
_AMOUNT = "([0-9.][0-9.,' ]*)"
# For any text, an option's included.
SPELLINGS: Spellings = (
    ("[\u200b-\u200f\u2060\ufeff]", ""),
    ("[ \t\r\n]+", " "),
    ("[\u2010-\u2015\u2212]", "-"),
    (r"\*\*", "^"),
    ("×", "*"),
    ("[⋅∙]", "·"),
    ("[÷⁄∕]|(?<=[0-9]) out of (?=[0-9])", "/"),
    ("’", "'"),
    ("per ?cent", "%"),
    ("<=", "≤"),
    (">=", "≥"),
    ("!=", "≠"),
    # An accountant's minus: ($300), $(300), (300 €).
    (
        rf"(^|[=≈]) ?(?:\( ?{_MONEY} ?{_AMOUNT}|{_MONEY} ?\( ?{_AMOUNT}|\({_AMOUNT}{_MONEY})\)(?=[ .]*$)",
        r"\1-\2\3\4",
    ),
    (f"(?<![a-z]){_MONEY}(?![a-z])|[$€£]", ""),
    (" +", " "),
    (r"^ |\.? ?$", ""),
)
# Then for a number or a vector. Each step of working ends up before an equals sign.
ARITHMETIC: Spellings = (
    # What R and numpy print.
    (r"^(?:#[#>] ?)?\[1\] (?=[^ *+/^])|^(?:np\.float64|(?:np\.)?array)(?=\()", ""),
    ("√", " sqrt "),
    ("π", " pi "),
    ("φ|pnorm", " phi "),
    ("(?<=[0-9)]) ?x ?(?=[0-9(])", "*"),
    ("=>|->|[≈≃≅~→⇒]|(?<=[a-z]) ?:|(?<![a-z])(?:about |approx(?:imately|\\.)?)", "="),
    (r"[\[{<⟨]", "("),
    (r"[\]}>⟩]", ")"),
    # The digits go on: 0.633...
    (r"(?<=[0-9])\.{2,}(?![0-9.])", ""),
    (" +", " "),
    # A key as it is printed.
    (r"^(.+) \(exactly (.+)\)$", r"\2=\1"),
    (" ?=[= ]*", "="),
    ("^ | $", ""),
    # Coordinates go by their places, so names in another order would give two readings: λ2 = 3, λ1 = 15.
    (r"^.*([a-zα-ω])_?(?:2=.*\1_?1|3=.*\1_?[12]|4=.*\1_?[123])=.*$", ""),
)
# Allowed only where the sign is free.
UP_TO_SIGN = r",? \(up to (?:a )?sign\)|,? up to (?:a )?sign|±|\+/-"


@cache
def _compiled(spellings: Spellings) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in spellings]


def respelt(text: str, spellings: Spellings) -> str:
    for pattern, replacement in _compiled(spellings):
        # Few patterns match, and a search is several times quicker than a substitution.
        if pattern.search(text):
            text = pattern.sub(replacement, text)
    return text


@lru_cache(maxsize=4096)
def tidy(typed: str) -> str:
    """The text in one spelling; empty if it is too long to be an answer."""
    if len(typed) > MAX_LENGTH:
        return ""
    return respelt(unicodedata.normalize("NFKC", respelt(typed, RAISED)).lower(), SPELLINGS)


@lru_cache(maxsize=4096)
def as_arithmetic(text: str) -> str:
    """Tidy text, ready to be read as numbers. A question mark, a scan's or a student's, leaves nothing."""
    return "" if "?" in text else respelt(text, ARITHMETIC)
