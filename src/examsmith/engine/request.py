"""What a user asks of a family."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from examsmith.authoring import Family, Form
from examsmith.authoring.declared import BadGiven
from examsmith.authoring.text import listed
from examsmith.engine.faults import blaming
from examsmith.engine.own_words import OwnData, OwnWords
from examsmith.errors import FamilyFault, InputError, unknown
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
    # The seed of the mock exam that this is a question of: it has no heading, and exactly `choices` options.
    exam: str = ""
    words: OwnWords = field(default_factory=OwnWords)
    data: OwnData | None = None
    # The family's forms that can meet the request. Set givens or data leave one.
    forms: tuple[Form, ...] = field(init=False)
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
        try:
            with blaming(family.source):
                forms, pinned = self._forms_and_pins()
                self.words.check(forms)
        except FamilyFault:
            raise
        except InputError as error:
            raise type(error)(f"{family.name}: {error}") from error
        object.__setattr__(self, "forms", forms)
        object.__setattr__(self, "pinned", pinned)

    def _forms_and_pins(self) -> tuple[tuple[Form, ...], dict[str, Any]]:
        forms = [form for form in self.family.forms if form.rules.keys() >= set(self.named_parts)]
        if not forms:
            raise InputError(f"{listed(self.named_parts)} belong to different problems: ask them apart")
        if self.data:
            forms = sorted(self.data.fitting(forms), key=lambda form: self._misfit(form)[0])
        if not self.pins:
            return tuple(forms[:1] if self.data else forms), {}
        for name in self.pins.keys() - self.family.declared.keys():
            raise unknown("given", name, self.family.declared)
        fitting = [form for form in forms if form.givens.declared.keys() >= self.pins.keys()]
        if not fitting:
            raise BadGiven(f"no one problem has {listed([*self.pins, *self.named_parts])}")
        refusals = []
        for form in sorted(fitting, key=self._misfit):
            try:
                return (form,), self._read_pins(form)
            except BadGiven as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _misfit(self, form: Form) -> tuple[bool, bool]:
        """A form that can test the trap comes first, then one that the pins decide whole."""
        lacks_trap = self.trap is not None and self.trap not in self.family.traps_in(form)
        return lacks_trap, any(g.required and g.name not in self.pins for g in form.givens.declared.values())

    def _read_pins(self, form: Form) -> dict[str, Any]:
        declared = form.givens.declared
        defaults = {name: given.default for name, given in declared.items() if given.default is not None}
        return {name: declared[name].read(value) for name, value in (defaults | dict(self.pins)).items()}

    @property
    def named_parts(self) -> tuple[str, ...]:
        return tuple(part for part in self.parts if part != "all")

    @property
    def scope(self) -> str:
        """What narrows the variants, for a message that there are too few."""
        if self.data:
            return "from the data"
        return "with the givens that are set" if self.pins else f"at {self.difficulty}"

    @property
    def option_count(self) -> int | None:
        return 5 if self.ranges else self.choices
