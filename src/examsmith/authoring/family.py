"""A problem family: the mathematics of one module, tied to the prose of one template."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from examsmith.authoring.answers import written
from examsmith.authoring.caller import calling_file, has_other_sample
from examsmith.authoring.declared import Declared
from examsmith.authoring.draw import Draw
from examsmith.authoring.form import Form, FormDetails, PartDetails, check_names
from examsmith.authoring.givens import Givens
from examsmith.authoring.mentions import mentioned
from examsmith.authoring.topics import (
    BUILT_IN,
    built_in_homes,
    built_in_trap,
    check_area,
    read_topic,
    topic_name,
    trap_from,
)
from examsmith.authoring.topics import NAME as NAME
from examsmith.errors import unknown
from examsmith.model import DIFFICULTIES, Difficulty, Problem, Trap

_KEYWORDS = ("name", "topic", "forms", "traps", "area", "chapter")


class Family:
    """A module names one as FAMILY. Its name is the module's, and its topic is the folder's.

    It takes a Form's keywords for its first form, and any others as `forms`. Its traps are those that its
    parts name, unless `traps` lists them: ids and the family's own `Trap`s, the main one first.
    """

    # How many questions it gives a mock for each that another family gives.
    turns = 1

    def __init__(
        self,
        *,
        title: str,
        name: str = "",
        topic: str = "",
        forms: Sequence[Form] = (),
        traps: Sequence[str | Trap] = (),
        area: str | None = None,
        chapter: int | None = None,
        source: Path | None = None,
        finish: Callable[[Problem], Problem] | None = None,
        **first_form: Any,
    ) -> None:
        check_names("keyword", first_form, [*FormDetails.__annotations__, *_KEYWORDS])
        has_own = bool(first_form) or not forms or has_other_sample([form.sample for form in forms])
        self.forms = (Form(**first_form), *forms) if has_own else tuple(forms)
        self._every_form = self.forms
        self.source = source or (self.forms[0].source if has_own else calling_file())
        self.name = name or self.source.stem.replace("_", "-")
        self.topic, self.title = topic or topic_name(self.source.parent), title
        if has_own and "template" not in first_form:
            self.forms[0].template = f"{self.name}.md.j2"
        self.part, self.concept, self.written = (
            self.forms[0].part,
            self.forms[0].concept,
            self.forms[0].written,
        )
        # For a quiz file's own question: what it adds to each problem that the engine draws.
        self.finish = finish
        self.home = read_topic(self.source.parent)
        self.area = self.home.area if area is None else area
        check_area(self.area, str(self.source))
        self.chapter = self.home.chapter if chapter is None else chapter
        # "srm" or "islr-5" where it has been narrowed to those parts.
        self.scope = ""
        self._listed = [trap if isinstance(trap, str) else trap.id for trap in traps]
        self._found: dict[Form, list[str]] = {}
        own = self.home.traps | {trap.id: trap for trap in traps if isinstance(trap, Trap)}
        outside = not self.source.is_relative_to(BUILT_IN)
        self._own = {id: trap_from(id, text, self.topic) for id, text in own.items()} if outside else {}
        for label in (self.name, self.topic, *self._listed, *self._own):
            if not NAME.fullmatch(label):
                raise ValueError(f"{label!r} must be lower-case words joined by hyphens")
        for id in self._listed:
            self.trap(id)

    def retell(
        self,
        sample: Callable[[Draw, Difficulty], Givens],
        *,
        asks: Mapping[Difficulty, Sequence[str]] | Sequence[str] | None = None,
        chapter: int | None = None,
    ) -> None:
        """Add a form that has the first one's parts and template, for the givens that `sample` returns."""
        place: PartDetails = {} if chapter is None else {"chapter": chapter}
        self.forms = self._every_form = (*self.forms, self.forms[0].retold(sample, asks, place))

    def verify(self) -> None:
        """Add the parts that need no code, and refuse what can be judged only once every part is there."""
        known = self.every_part
        for form in self.forms:
            form.add_worded_parts(known)
            if not form.rules:
                raise ValueError("there is no part: put @FAMILY.part above each part's function")
        for level in DIFFICULTIES:
            if not [form for form in self.forms if form.asks[level]]:
                raise ValueError(f"asks has no parts for {level}")

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part for form in self.forms for part in form.rules))

    @property
    def every_part(self) -> set[str]:
        """Those that its templates may name, however it has been narrowed."""
        return {part for form in self._every_form for part in form.every_rule}

    @cached_property
    def every_given(self) -> dict[str, None]:
        """Those that its samplers may name, however it has been narrowed."""
        return dict.fromkeys(name for form in self._every_form for name in form.givens.declared)

    @property
    def declared(self) -> dict[str, Declared]:
        """The givens of every form."""
        declared: dict[str, Declared] = {}
        for form in self.forms:
            declared |= {name: given for name, given in form.givens.declared.items() if name not in declared}
        return declared

    @property
    def settings(self) -> tuple[Any, ...]:
        return self.forms[0].settings

    def place(self, form: Form, part: str) -> tuple[str, int]:
        """The part's area of the SRM syllabus and its chapter of ISLR."""
        rule = form.rules[part]
        return (
            self.area if rule.area is None else rule.area,
            self.chapter if rule.chapter is None else rule.chapter,
        )

    def trap(self, id: str) -> Trap:
        """The family's own comes before a built-in one of the same id."""
        if id in self._own:
            return self._own[id]
        if id not in built_in_homes():
            raise unknown("trap", id, [*self._own, *built_in_homes()])
        return built_in_trap(id)

    @cached_property
    def traps(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id for form in self.forms for id in self.traps_in(form)))

    def traps_in(self, form: Form) -> list[str]:
        """Those that this form may test."""
        if self._listed:
            return self._listed
        if form not in self._found:
            # In the order of their files, since that of the strings in compiled code varies with the Python.
            named = set(self._named_in(form))
            known = dict.fromkeys([*self._own, *self.home.traps, *built_in_homes()])
            self._found[form] = [id for id in known if id in named]
        return self._found[form]

    def _named_in(self, form: Form) -> Iterator[str]:
        folder = BUILT_IN if self.source.is_relative_to(BUILT_IN) else self.source.parent
        for rule in form.rules.values():
            if rule.fixed:
                yield from (wrong.trap for wrong in rule.fixed().wrongs)
            elif function := rule.function or form.solve:
                yield from mentioned(function, form.givens, folder)

    @property
    def trap_entries(self) -> dict[str, Trap]:
        return {id: self.trap(id) for id in self.traps}

    def ordered(self, parts: Sequence[str]) -> tuple[str, ...]:
        """These parts, once each, in the family's order."""
        known = self.parts
        for part in parts:
            if part not in known:
                raise unknown("part", part, known, self.name)
        return tuple(part for part in known if part in parts)

    def narrowed(self, scope: str, keeps: Callable[[str, int], bool]) -> "Family | None":
        """The family with only the parts whose area and chapter `keeps` accepts, if there are any."""
        kept = [[part for part in form.rules if keeps(*self.place(form, part))] for form in self.forms]
        if kept == [list(form.rules) for form in self.forms]:
            return self
        family = copy.copy(self)
        family.__dict__.pop("traps", None)
        family.scope = scope
        # A written part explains the others, and is no problem alone.
        family.forms = tuple(
            form.only(parts)
            for form, parts in zip(self.forms, kept, strict=True)
            if any(form.rules[part].fixed is not written for part in parts)
        )
        return family if family.forms else None

    def __repr__(self) -> str:
        return f"<Family {self.name}>"
