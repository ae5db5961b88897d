"""Three statements about PCA and the models built on it: which are true?"""

import tomllib
import zlib
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from examsmith.authoring import (
    Answers,
    Difficulty,
    Draw,
    Family,
    Givens,
    Wholes,
    Wrong,
    choice,
    given,
    listed,
    require,
    written,
)
from examsmith.families.pca._settings import STUDIES
from examsmith.families.pca._traps import UNITS_IGNORED


class Statement(NamedTuple):
    true: bool
    applied: bool
    trap: str
    ideas: list[str]
    text: str
    reason: str


_ENTRIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
BANK = {int(number): Statement(**entry) for number, entry in _ENTRIES.items()}
NUMERALS = ("I", "II", "III")
# Each option is the statements that it calls true, in the order in which exams list them.
VERDICTS = [verdict for size in range(4) for verdict in combinations(NUMERALS, size)]


def name(verdict: tuple[str, ...]) -> str:
    return "_".join(verdict).lower() or "none"


class Claims(Givens):
    statements: Wholes = given(
        "The numbers of three statements in the bank", at_least=1, at_most=len(BANK), size=3
    )

    def validate(self) -> None:
        require(len(set(self.statements)) == 3, "statements", "must be three different numbers")

    @cached_property
    def claims(self) -> dict[str, Statement]:
        return {numeral: BANK[number] for numeral, number in zip(NUMERALS, self.statements, strict=True)}

    @cached_property
    def truth(self) -> tuple[str, ...]:
        return tuple(numeral for numeral, claim in self.claims.items() if claim.true)

    @cached_property
    def offered(self) -> dict[str, tuple[str, ...]]:
        """The key and any four of the other seven: among its near misses, it would stand out as central."""
        fours = list(combinations((verdict for verdict in VERDICTS if verdict != self.truth), 4))
        chosen = fours[zlib.crc32(str(self.statements).encode()) % len(fours)]
        return {name(verdict): verdict for verdict in VERDICTS if verdict in (self.truth, *chosen)}


def sample(draw: Draw, difficulty: Difficulty) -> Claims:
    applied = {"easy": 0, "medium": draw.shape("applied", (1, 2)), "hard": 3}[difficulty]
    chosen: list[int] = []
    for slot in range(3):
        taken = {idea for number in chosen for idea in BANK[number].ideas}
        wanted = (draw.chance(0.5), slot < applied)
        fitting = [n for n, s in BANK.items() if (s.true, s.applied) == wanted and taken.isdisjoint(s.ideas)]
        chosen.append(draw.choice(fitting))
    return Claims(statements=tuple(draw.shuffled(chosen)))


def mistakes(g: Claims, option: str) -> list[Wrong]:
    """The trap of each statement that the option misjudges.

    Each names all of those statements, since feedback that left one out would seem to approve of it.
    """
    verdict = g.offered[option]
    misjudged = {n: claim for n, claim in g.claims.items() if (n in verdict) != claim.true}
    clauses = [
        f"statement{'s' * (len(numerals) > 1)} {listed(numerals)} to be {word}"
        for word, called_true in (("true", True), ("false", False))
        if (numerals := [n for n in misjudged if (n in verdict) == called_true])
    ]
    traps = dict.fromkeys(claim.trap for claim in misjudged.values())
    return [Wrong(trap, option, f"taking {', and '.join(clauses)}") for trap in traps]


def solve(g: Claims) -> Answers:
    wrongs = [wrong for option in g.offered for wrong in mistakes(g, option)]
    return {"which": choice(name(g.truth), list(g.offered), *wrongs, shuffle=False), "explain": written()}


FAMILY = Family(
    name="pca-concepts",
    topic="pca",
    title="Statements about PCA and prediction",
    givens=Claims,
    sample=sample,
    solve=solve,
    parts=("which", "explain"),
    traps=[
        UNITS_IGNORED if trap == UNITS_IGNORED.id else trap
        for trap in dict.fromkeys(s.trap for s in BANK.values())
    ],
    asks={"easy": ["which"], "medium": ["which"], "hard": ["which"]},
    settings=STUDIES,
)
