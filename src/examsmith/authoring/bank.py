"""A statement bank: a TOML file of true and false statements, asked in the exam's two forms."""

import zlib
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from examsmith.authoring.answers import Answer, Wrong, choice
from examsmith.authoring.declared import require
from examsmith.authoring.draw import Draw, Stream
from examsmith.authoring.family import Family
from examsmith.authoring.form import Form
from examsmith.authoring.givens import Givens, Wholes, given
from examsmith.authoring.text import listed
from examsmith.authoring.topics import read_data
from examsmith.errors import FamilyFault, InputError
from examsmith.model import Difficulty

NUMERALS = ("I", "II", "III")
# The exam's two sets of options, each followed by "none of the other options".
_OPTION_SETS = (
    ((), ("I", "II"), ("I", "III"), ("II", "III")),
    (("I",), ("II",), ("III",), NUMERALS),
)
_PARTS = ("which", "true", "not_true")
# True statements and false ones: what five options need.
_LEAST = 4
# An idea with at most one in this many of a bank's statements is kept to one question of a mock.
_NARROW = 16


class Statement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    true: bool
    trap: str
    text: str
    reason: str
    # A consequence to reason out, not a fact to recall.
    applied: bool = False
    # Statements that share one could settle each other, so they are never drawn together.
    ideas: tuple[str, ...] = ()
    # As on a part; the bank's by default.
    area: str | None = None
    chapter: int | None = None

    def unlikeness(self, other: "Statement") -> tuple[bool, int]:
        """How the two differ to somebody who does not read them: in their digits, then in length."""
        own, others = (sum(map(text.count, "123456789")) for text in (self.text, other.text))
        return own != others, abs(len(self.text) - len(other.text))


class _Heading(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    # Completes "statements about ...".
    about: str = ""
    # Printed before the statements: always, and where one of them holds the cue that is the key.
    preamble: str = ""
    conventions: dict[str, str] = {}
    area: str | None = None
    chapter: int | None = None


class _Claims(Givens):
    bank: ClassVar[Any]
    statements: Wholes

    def validate(self) -> None:
        require(len(set(self.statements)) == len(self.statements), "statements", "must be different numbers")
        for number in self.statements:
            require(number in self.bank.statements, "statements", f"has {number}, which is not in the bank")

    @cached_property
    def claims(self) -> dict[str, Statement]:
        labels = NUMERALS if len(self.statements) == 3 else "ABCDE"
        return {label: self.bank.statements[n] for label, n in zip(labels, self.statements, strict=True)}

    @property
    def conventions(self) -> list[str]:
        heading, text = self.bank.heading, " ".join(claim.text for claim in self.claims.values()).lower()
        cued = (sentence for cue, sentence in heading.conventions.items() if cue.lower() in text)
        return list(dict.fromkeys([heading.preamble, *cued]))

    @cached_property
    def truth(self) -> tuple[str, ...]:
        return tuple(label for label, claim in self.claims.items() if claim.true)

    @cached_property
    def offered(self) -> dict[str, tuple[str, ...]]:
        """Four times in five the set that lists the truth, so the last option is no likelier than any."""
        is_listed = zlib.crc32(str(self.statements).encode()) % 5 > 0
        (verdicts,) = (verdicts for verdicts in _OPTION_SETS if (self.truth in verdicts) == is_listed)
        return {_name(verdict): verdict for verdict in verdicts}


def _name(verdict: tuple[str, ...]) -> str:
    return "_".join(verdict).lower() or "none"


def _misjudging(g: _Claims, verdict: tuple[str, ...]) -> list[Wrong]:
    """Each trap names every misjudged statement: feedback that left one out would seem to approve of it."""
    misjudged = {n: claim for n, claim in g.claims.items() if (n in verdict) != claim.true}
    clauses = [
        f"statement{'s' * (len(numerals) > 1)} {listed(numerals)} to be {word}"
        for word, called_true in (("true", True), ("false", False))
        if (numerals := [n for n in misjudged if (n in verdict) == called_true])
    ]
    traps = dict.fromkeys(claim.trap for claim in misjudged.values())
    return [Wrong(trap, _name(verdict), f"taking {', and '.join(clauses)}") for trap in traps]


def _which(g: _Claims) -> Answer:
    wrongs = [wrong for verdict in g.offered.values() for wrong in _misjudging(g, verdict)]
    right = _name(g.truth) if _name(g.truth) in g.offered else "other"
    return choice(right, [*g.offered, "other"], *wrongs, shuffle=False)


def _odd_one_out(g: _Claims, true: bool) -> Answer | None:
    odd = [label for label, claim in g.claims.items() if claim.true == true]
    if len(odd) != 1:
        return None
    by = "taking a false statement to be true" if true else "taking a true statement to be false"
    wrongs = [Wrong(claim.trap, label.lower(), by) for label, claim in g.claims.items() if label not in odd]
    return choice(odd[0].lower(), [label.lower() for label in g.claims], *wrongs, shuffle=False)


class Bank(Family):
    """A statement's number is a given, so saved problems depend on it."""

    # Half of the real exam is statements.
    turns = 3

    def __init__(self, file: Path, heading: _Heading, statements: Mapping[int, Statement]) -> None:
        self.heading, self.statements = heading, statements
        self._share = lru_cache(maxsize=8)(self._deal)
        threes, fives = self._form(3, self._three), self._form(5, self._five)
        threes.part(name="which")(_which)
        fives.part(name="true", unless="it needs exactly one true statement")(lambda g: _odd_one_out(g, True))
        fives.part(name="not_true", unless="it needs exactly one false statement")(
            lambda g: _odd_one_out(g, False)
        )
        for form in (threes, fives):
            form.written()
        super().__init__(
            title=heading.title,
            forms=[threes, fives],
            traps=list(dict.fromkeys(statement.trap for statement in statements.values())),
            area=heading.area,
            chapter=heading.chapter,
            source=file,
        )

    def _form(self, size: int, sample: Callable[[Draw, Difficulty], list[int]]) -> Form:
        class Claims(_Claims):
            bank = self
            statements: Wholes = given("The numbers of three or five statements in the bank", size=size)

        return Form(
            givens=Claims,
            sample=lambda draw, difficulty: Claims(statements=tuple(draw.shuffled(sample(draw, difficulty)))),
            asks=["which"] if size == 3 else ["true", "not_true"],
            template="bank.md.j2",
        )

    def _three(self, draw: Draw, difficulty: Difficulty) -> list[int]:
        applied = {"easy": 0, "medium": draw.shape("applied", (1, 2)), "hard": 3}[difficulty]
        return self._pick(draw, "which", [(draw.chance(0.5), slot < applied) for slot in range(3)])

    def _five(self, draw: Draw, difficulty: Difficulty) -> list[int]:
        part = draw.shape("part", _PARTS[1:])
        # From half of a bank alone, the few statements would be learnt by their looks.
        applied = {"easy": 0.2, "medium": 0.5, "hard": 0.8}[difficulty]
        wanted = [((slot == 0) == (part == "true"), draw.chance(applied)) for slot in range(5)]
        return self._pick(draw, part, wanted)

    def _pick(self, draw: Draw, part: str, wanted: list[tuple[bool, bool]]) -> list[int]:
        """Each looks like a model that may be true or false, so that its looks do not tell which it is."""
        left = dict(self._share(draw.exam, part))
        chosen = []
        for true, applied in wanted:
            fitting = [n for n, statement in left.items() if statement.true == true]
            fitting = [n for n in fitting if left[n].applied == applied] or fitting
            model = draw.choice([s for s in left.values() if s.applied == applied] or list(left.values()))
            gaps = {number: model.unlikeness(left[number]) for number in fitting}
            least = min(gaps.values(), default=None)
            chosen.append(draw.choice([number for number in fitting if gaps[number] == least]))
            ideas = set(left.pop(chosen[-1]).ideas)
            left = {n: statement for n, statement in left.items() if ideas.isdisjoint(statement.ideas)}
        return chosen

    def _deal(self, exam: str, part: str) -> Mapping[int, Statement]:
        """In a mock each part has statements of its own, so that no paper asks one twice, or its twin."""
        if not exam:
            return self.statements
        sizes = Counter(idea for statement in self.statements.values() for idea in statement.ideas)
        narrow = {idea for idea, size in sizes.items() if size * _NARROW <= len(self.statements)}
        hands: dict[str, dict[int, Statement]] = {name: {} for name in _PARTS}
        holders: dict[str, str] = {}
        held: Counter[tuple[str, bool]] = Counter()
        for number, statement in Stream(f"{exam}\0{self.name}").shuffled(self.statements.items()):
            ideas = narrow.intersection(statement.ideas)
            bound = {holders[idea] for idea in ideas if idea in holders}
            if len(bound) < 2:
                name = min(bound or _PARTS, key=lambda name: held[name, statement.true])
                hands[name][number] = statement
                held[name, statement.true] += 1
                holders |= dict.fromkeys(ideas, name)
        return hands[part]

    def narrowed(self, scope: str, keeps: Callable[[str, int], bool]) -> "Family | None":
        places = {
            number: (
                self.area if s.area is None else s.area,
                self.chapter if s.chapter is None else s.chapter,
            )
            for number, s in self.statements.items()
        }
        kept = {number: self.statements[number] for number, place in places.items() if keeps(*place)}
        if len(kept) == len(self.statements):
            return self
        if not _is_enough(kept, 2 * _LEAST):
            return None
        bank = Bank(self.source, self.heading, kept)
        bank.scope = scope
        if not keeps(self.area, self.chapter):
            bank.area, bank.chapter = places[min(kept)]
        return bank


def _is_enough(statements: Mapping[int, Statement], least: int) -> bool:
    true = sum(statement.true for statement in statements.values())
    return min(true, len(statements) - true) >= least


def read_bank(file: Path) -> Bank:
    entries = read_data(file, dict[str, Any])
    numbered = {key: entries.pop(key) for key in list(entries) if key.isascii() and key.isdigit()}
    place, statements = "", {}
    try:
        heading = msgspec.convert(entries, _Heading)
        for number, entry in numbered.items():
            place = f" statement {number}:"
            statements[int(number)] = msgspec.convert(entry, Statement)
        place = ""
        if len(statements) < len(numbered):
            raise InputError("two statements have the same number")
        if not _is_enough(statements, _LEAST):
            raise InputError(f"a bank needs at least {_LEAST} true statements and {_LEAST} false ones")
        return Bank(file, heading, statements)
    except (ValueError, msgspec.ValidationError) as error:
        raise FamilyFault(f"{file}:{place} {error}") from error
