"""Freezing a solved and worded variant into a Problem."""

from collections.abc import Sequence
from typing import get_args

from examsmith.authoring.draw import Stream
from examsmith.authoring.exact import latex, plain, source, tables_in
from examsmith.authoring.text import finish
from examsmith.engine.faults import blaming
from examsmith.engine.keys import Key, Target
from examsmith.engine.ladder import number_options
from examsmith.engine.offers import displayed
from examsmith.engine.options import choice_options, vector_options
from examsmith.engine.prose import Prose
from examsmith.engine.ranges import range_options
from examsmith.engine.request import Request
from examsmith.engine.search import Found
from examsmith.model import Option, Part, Problem, TableName, TrapValue
from examsmith.model.part import Accept, Value
from examsmith.model.precision import shown


def assemble(request: Request, seed: str, found: Found, extra_parts: Sequence[str] = ()) -> Problem:
    with blaming(request.family.source):
        problem = _Assembly(request, found, extra_parts).problem(seed)
    return request.family.finish(problem) if request.family.finish else problem


def _value(key: Key, place: Target) -> Value:
    return place.floats if key.answer.kind == "vector" else place.floats[0]


def _accept(key: Key, place: Target) -> Accept:
    return place.intervals[0] if key.answer.kind == "number" else place.intervals


class _Assembly:
    def __init__(self, request: Request, found: Found, extra_parts: Sequence[str]) -> None:
        self.request, self.family = request, request.family
        self.variant, self.asked = found
        self.names = (*found.parts, *(part for part in extra_parts if part not in found.parts))
        self.prose = Prose(request, self.variant, self.names)
        self._wrong_options: dict[str, list[Value | None]] = {}

    def problem(self, seed: str) -> Problem:
        parts = [self._part(name, self.request.trap) for name in self.names]
        asked = parts[: len(self.asked)]
        if len(asked) > 1 and not any(part.tested_traps for part in asked):
            # The ranks that were drawn left out every trap.
            for index, name in enumerate(self.asked):
                if traps := self.variant.key(name).traps(as_options=True):
                    parts[index] = self._part(name, traps[0])
                    break
        return Problem(
            family=self.family.name,
            seed=seed,
            difficulty=self.request.difficulty,
            givens=self.variant.givens.as_text(),
            statement=self.prose.statement,
            parts=tuple(parts),
            steps=tuple(self.prose.steps),
            conclusion=self.prose.conclusion,
            tables=self._tables(),
            title=self.request.words.title or ("" if self.request.exam else self.family.title),
            topic=self.family.topic,
            figures=self.prose.figures,
        )

    def _tables(self) -> tuple[TableName, ...]:
        answers = [self.variant.answer(name) for name in self.names]
        needed = {table for answer in answers for table in (*answer.tables, *tables_in(answer.value))}
        return tuple(table for table in get_args(TableName) if table in needed)

    def _part(self, name: str, required: str | None) -> Part:
        key, prose = self.variant.key(name), self.prose
        answer, options = key.answer, self._options(name, required)
        exact: str | tuple[str, ...] | None = None
        value: Value | None = None
        text = tex = ""
        if answer.kind == "choice":
            exact = value = answer.value
            text = next(option.label for option in options if option.correct)
        elif answer.kind == "number":
            exact, value = source(plain(answer.value)), _value(key, key.target)
            text, tex = shown(key.target.coordinates[0], answer.unit), latex(answer.value)
        elif answer.kind == "vector":
            exact, value = tuple(source(plain(entry)) for entry in answer.value), _value(key, key.target)
            text = f"({', '.join(shown(entry, answer.unit) for entry in key.target.coordinates)})"
            tex = rf"\left({', '.join(map(latex, answer.value))}\right)"
        model_answer, rubric = prose.model_answers.get(name, ("", ()))
        area, chapter = self.family.place(self.variant.form, name)
        return Part(
            name=name,
            kind=answer.kind,
            prompt=prose.prompts[name],
            exact=exact,
            value=value,
            shown=text,
            accept=_accept(key, key.target),
            traps=self._traps(key),
            options=options,
            exact_tex=tex,
            unit=answer.unit,
            signed=answer.signed,
            hint=prose.hints[name],
            step=prose.last_steps.get(name, ""),
            follows=self._follows(name),
            model_answer=model_answer,
            rubric=rubric,
            area=area,
            chapter=chapter,
        )

    def _follows(self, name: str) -> tuple[str, ...]:
        """The asked parts that feed this one, directly or through parts that are not asked."""
        reached = list(self.variant.answer(name).follows)
        for earlier in reached:
            if earlier not in self.names:
                reached += [part for part in self.variant.answer(earlier).follows if part not in reached]
        return tuple(earlier for earlier in reached if earlier in self.names and earlier != name)

    def _options(self, name: str, required: str | None) -> tuple[Option, ...]:
        key, size = self.variant.key(name), self.request.option_count
        kind = key.answer.kind
        if kind == "written" or (size is None and kind != "choice"):
            return ()
        stream = self._stream(name)
        if size is None or kind == "choice":
            return choice_options(key, self.prose.options[name], stream)
        if len(key.target.coordinates) > 1:
            return vector_options(key, size, stream, required)
        as_ranges = self.request.ranges and kind == "number" and key.answer.unit != "count"
        ranges = range_options(key, stream, required) if as_ranges else ()
        return ranges or number_options(key, size, stream, required, self._echoes(name, size))

    def _stream(self, name: str) -> Stream:
        return Stream(f"{self.variant.draw.key}\0options\0{name}")

    def _echoes(self, name: str, size: int) -> list[float]:
        """The wrong options of each part whose key is a trap here: shared alone, it would stand out."""
        own, echoes = self.variant.key(name), []
        for other in self.asked:
            key = self.variant.key(other)
            if key.answer.kind == "number" and any(key.target.holds(place.floats) for _, place in own.live):
                if other not in self._wrong_options:
                    options = number_options(key, size, self._stream(other), self.request.trap)
                    self._wrong_options[other] = [o.value for o in options if not o.correct]
                echoes += [value for value in self._wrong_options[other] if isinstance(value, float)]
        return self._stream(name).shuffled(echoes) if echoes else []

    def _traps(self, key: Key) -> tuple[TrapValue, ...]:
        found = []
        for wrong, place in key.live:
            trap = self.family.trap(wrong.trap)
            by = finish(wrong.by) if wrong.by else trap.mistake
            if key.answer.kind == "choice":
                value, message = wrong.value, f"That choice comes from {by}."
            else:
                value, message = (
                    _value(key, place),
                    f"{displayed(place.coordinates, key)} is what you get by {by}.",
                )
            accept = _accept(key, place)
            found.append(TrapValue(trap.id, value, trap.title, accept, message, trap.remedy, home=trap.home))
        return tuple(found)
