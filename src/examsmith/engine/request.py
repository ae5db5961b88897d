"""What a user asks of a family."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from examsmith.authoring import Family
from examsmith.authoring.givens import BadGiven
from examsmith.errors import InputError, unknown
from examsmith.model import DIFFICULTIES, Difficulty

MAX_CHOICES = 10


@dataclass(frozen=True)
class Request:
    """Checked as soon as it is made, except for what only the drawn givens can show."""

    family: Family
    difficulty: Difficulty = "medium"
    # Text as `--set` takes it, or numbers and lists.
    pins: Mapping[str, Any] = field(default_factory=dict)
    parts: Sequence[str] = ()
    explain: bool = False
    choices: int | None = None
    ranges: bool = False
    trap: str | None = None
    # Candidates to solve before giving up on a trap or a part.
    effort: int = 400
    # The pins read exactly, over the defaults that apply once anything is set.
    pinned: Mapping[str, Any] = field(init=False)

    def __post_init__(self) -> None:
        family = self.family
        if self.difficulty not in DIFFICULTIES:
            raise unknown("difficulty", str(self.difficulty), DIFFICULTIES)
        if self.choices is not None and not 2 <= self.choices <= MAX_CHOICES:
            raise InputError(f"choices must be from 2 to {MAX_CHOICES}, not {self.choices}")
        if self.ranges and self.choices not in (None, 5):
            raise InputError("ranges always come as five options: leave out choices")
        if self.trap is not None and self.trap not in family.traps:
            raise unknown("trap", self.trap, family.traps, family.name)
        family.ordered(self.named_parts)
        object.__setattr__(self, "pinned", self._read_pins())

    def _read_pins(self) -> dict[str, Any]:
        declared = self.family.givens.declared
        defaults = {name: given.default for name, given in declared.items() if given.default is not None}
        pinned = {}
        for name, value in (defaults | dict(self.pins) if self.pins else {}).items():
            if name not in declared:
                raise unknown("given", name, declared, self.family.name)
            try:
                pinned[name] = declared[name].read(value)
            except BadGiven as error:
                raise BadGiven(f"{self.family.name}: {error}") from error
        return pinned

    @property
    def named_parts(self) -> tuple[str, ...]:
        return tuple(part for part in self.parts if part != "all")

    @property
    def scope(self) -> str:
        """What narrows the variants, for a message that there are too few."""
        return "with the givens that are set" if self.pins else f"at {self.difficulty}"

    @property
    def option_count(self) -> int | None:
        return 5 if self.ranges else self.choices
