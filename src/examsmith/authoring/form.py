"""One form of a family: givens, a way to draw them, and the parts that they answer."""

import copy
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypedDict, TypeVar, Unpack, overload

from msgspec import Struct
from msgspec.structs import replace

from examsmith.authoring.answers import Answer, Answers, listing, written
from examsmith.authoring.caller import calling_file, givens_of, own_sample
from examsmith.authoring.concepts import check_concepts, concept_file, has_concept, read_concept
from examsmith.authoring.draw import Draw
from examsmith.authoring.givens import Givens
from examsmith.authoring.own_data import Data
from examsmith.authoring.settings import read_settings, words
from examsmith.authoring.topics import check_area, read_asks
from examsmith.errors import unknown
from examsmith.model import DIFFICULTIES, Difficulty

Solver = Callable[..., Answer | None]
F = TypeVar("F", bound=Solver)
_BLOCK = re.compile(r"""<%[-+]?\s*call (part|model_answer)\(["'](\w+)["']""")


class PartDetails(TypedDict, total=False):
    # Optional givens without which it is not asked.
    needs: Sequence[str]
    # Whether these givens have an answer to it.
    when: Callable[[Any], object]
    # Why it cannot be asked when its function, or its key, is None.
    unless: str
    # Earlier parts whose answers a student would carry into this one.
    follows: Sequence[str]
    # Its area of the SRM syllabus ("" for none) and ISLR chapter (0 for none), if not the family's.
    area: str
    chapter: int
    # False keeps it out of mock exams: a mere step on the way, say.
    exam: bool


class PartRule(Struct, frozen=True):
    """How one part is answered. The function is None where the form's `solve` answers it."""

    function: Solver | None
    arguments: tuple[Any, ...] = ()
    # A concept's answer, which names its traps.
    fixed: Callable[[], Answer] | None = None
    needs: Sequence[str] = ()
    when: Callable[[Any], object] = lambda g: True
    unless: str = ""
    follows: Sequence[str] = ()
    area: str | None = None
    chapter: int | None = None
    exam: bool = True


class FormDetails(TypedDict, total=False):
    # By default the class that `sample` is annotated to return, or else the one that the module defines.
    givens: type[Givens]
    # By default the module's function of that name.
    sample: Callable[[Draw, Difficulty], Givens]
    # For each difficulty at which it is drawn, the sets of parts that work together: "share cumulative".
    asks: Mapping[Difficulty, Sequence[str]] | Sequence[str] | None
    # The stories, or the name of a list in settings.toml.
    settings: Sequence[Any] | str
    # Whether a setting is plausible for givens that a user set.
    suits: Callable[[Any, Any], bool] | None
    data: Data
    # One function that answers several parts, and their names.
    solve: Callable[[Any], Answers]
    parts: Sequence[str]
    template: str


def check_names(kind: str, names: Iterable[str], known: Collection[str], place: str = "") -> None:
    for name in names:
        if name not in known:
            raise ValueError(str(unknown(kind, name, known, place)))


class Form:
    def __init__(self, **details: Unpack[FormDetails]) -> None:
        check_names("keyword", details, FormDetails.__annotations__)
        self.sample, self.solve = details.get("sample") or own_sample(), details.get("solve")
        self.givens = details.get("givens") or givens_of(self.sample)
        self.suits, self.data = details.get("suits"), details.get("data")
        self.source = Path(self.solve.__code__.co_filename).resolve() if self.solve else calling_file()
        stem = self.source.stem
        self.template = details.get("template", f"{stem[0]}{stem[1:].replace('_', '-')}.md.j2")
        self.rules = dict.fromkeys(details.get("parts", ()), PartRule(None))
        # As the template knows them, however the form is narrowed later.
        self.every_rule = self.rules
        self._asks, self._settings = details.get("asks"), details.get("settings", ())
        self._place: PartDetails = {}

    @overload
    def part(self, function: F, /) -> F: ...
    @overload
    def part(
        self,
        *,
        name: str = "",
        each: Iterable[str | int] = (),
        names: Iterable[str] = (),
        **details: Unpack[PartDetails],
    ) -> Callable[[F], F]: ...
    def part(  # type: ignore[misc]
        self, function: Any = None, /, *, name: str = "", each: Any = (), names: Any = (), **details: Any
    ) -> Any:
        """Decorates the function that answers a part.

        With `each=["a", "b"]` it answers NAME_a and NAME_b, and with `names` the parts so called. It is then
        given that entry too.
        """
        if isinstance(function, str):
            raise TypeError(f"a part has its function's name, or write part(name={function!r})")
        check_names("keyword", details, [*PartDetails.__annotations__, "name", "each", "names"])

        def add(function: F) -> F:
            stem = name or function.__name__
            named = {f"{stem}_{one}": (one,) for one in each} | {one: (one,) for one in listing(names)}
            for part, arguments in (named or {stem: ()}).items():
                self._add(part, PartRule(function, arguments, **details))
            return function

        return add(function) if function else add

    def concept(self, name: str, **details: Unpack[PartDetails]) -> None:
        """A part whose options are in the TOML file named as the module is."""
        check_names("keyword", details, PartDetails.__annotations__)
        answer = cache(lambda: read_concept(concept_file(self.source), name))
        self._add(name, PartRule(lambda g: answer(), fixed=answer, **details))

    def written(self, name: str = "explain", **details: Unpack[PartDetails]) -> None:
        """A part answered in words. The template gives its model answer and rubric."""
        check_names("keyword", details, PartDetails.__annotations__)
        self._add(name, PartRule(lambda g: written(), fixed=written, **details))

    def add_worded_parts(self, known: Collection[str]) -> None:
        """Add the concepts and written parts that the template asks and the module says nothing of."""
        blocks = _BLOCK.findall(self._template_text())
        for name in dict.fromkeys(name for _, name in blocks if name not in known):
            if ("model_answer", name) in blocks:
                self.written(name, **self._place)
            elif has_concept(concept_file(self.source), name):
                self.concept(name, **self._place)

    def retold(self, sample: Callable[[Draw, Difficulty], Givens], asks: Any, place: PartDetails) -> "Form":
        """A copy with the parts so far, drawn by another function."""
        form = copy.copy(self)
        form.sample, form.givens, form._asks, form._place = sample, givens_of(sample), asks, place
        form.rules = form.every_rule = {name: replace(rule, **place) for name, rule in self.rules.items()}
        return form

    def _add(self, name: str, rule: PartRule) -> None:
        if name in self.rules:
            raise ValueError(f"there are two parts called {name}")
        rule = replace(rule, needs=listing(rule.needs))
        check_names("given", rule.needs, self.givens.declared, "needs")
        check_area(rule.area, f"{self.source}: part {name}")
        self.rules[name] = rule

    def check_files(self) -> None:
        """Refuse names that the files beside a user's module would leave without effect."""
        if (concepts := concept_file(self.source)).exists() and self._has_concept:
            check_concepts(concepts, self.rules)
        if self.data:
            self._check_data(self.data)

    def _check_data(self, data: Data) -> None:
        from difflib import get_close_matches

        if not callable(data.givens):
            check_names("given", listing(data.givens), self.givens.declared, "data")
        # A heading may have a field of its own, so only one that is nearly the setting's is taken for a slip.
        names, fields = listing(data.names), words(self.settings[0]) if self.settings else {}
        unnamed = [field for field in fields if field not in names]
        for name in names:
            is_read = re.search(rf"setting\W+{re.escape(name)}\b", self._template_text())
            if name not in fields and not is_read and get_close_matches(name, unnamed):
                raise ValueError(str(unknown("field", name, unnamed, "data")))

    def _template_text(self) -> str:
        """Empty if it is not beside the module."""
        template = self.source.with_name(Path(self.template).name)
        return template.read_text("utf-8") if template.is_file() else ""

    @property
    def _has_concept(self) -> bool:
        return any(rule.fixed not in (None, written) for rule in self.rules.values())

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(self.rules)

    def ordered(self, parts: Sequence[str]) -> tuple[str, ...]:
        """Those of these parts that it has, once each, in the order in which they are asked."""
        return tuple(part for part in self.rules if part in parts)

    def only(self, parts: Sequence[str]) -> "Form":
        """A copy that asks just these parts. The others are still there for its working."""
        form = copy.copy(self)
        form.rules = {part: self.rules[part] for part in parts}
        form.asks = {
            level: [kept for ask in asks if (kept := form.ordered(ask))] or [form.parts[:4]] * bool(asks)
            for level, asks in self.asks.items()
        }
        return form

    @cached_property
    def settings(self) -> tuple[Any, ...]:
        if isinstance(self._settings, str):
            return read_settings(self._settings, self.source.parent)
        return tuple(self._settings)

    @cached_property
    def asks(self) -> dict[Difficulty, list[tuple[str, ...]]]:
        """Empty at a difficulty at which this form is not drawn."""
        asks = (
            self._asks
            or read_asks(self.source)
            or [" ".join([part for part in self.rules if part != "explain"][:4])]
        )
        levels = asks if isinstance(asks, Mapping) else dict.fromkeys(DIFFICULTIES, asks)
        place = f"asks of {self.source.name}" + ("" if self._asks else " in topic.toml")
        check_names("difficulty", levels, DIFFICULTIES, place)
        return {level: list(self._read_asks(levels.get(level, ()), place)) for level in DIFFICULTIES}

    def _read_asks(self, asks: Sequence[str], place: str) -> Iterator[tuple[str, ...]]:
        for ask in [asks] if isinstance(asks, str) else asks:
            check_names("part", ask.split(), self.rules, place)
            yield self.ordered(ask.split())
