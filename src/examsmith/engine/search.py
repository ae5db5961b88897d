"""Searching a seed's candidates for a fair variant, and choosing the parts to ask."""

import copy
import dataclasses
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from examsmith.authoring import Draw, Form, Givens
from examsmith.authoring.declared import BadGiven
from examsmith.authoring.draw import Redraw, shared_choice
from examsmith.authoring.settings import renamed
from examsmith.engine.faults import blaming
from examsmith.engine.options import has_room
from examsmith.engine.own_words import plain_heading
from examsmith.engine.request import Request
from examsmith.engine.variant import Variant
from examsmith.errors import InputError

_ATTEMPTS = 2000
# A shape gets this many attempts, so that one that is harder to fill is not rarer.
_ATTEMPTS_A_SHAPE = 40
_MISSES_A_SHAPE = 5
# Passable candidates seen before settling for the best of them.
_PATIENCE = 20
# With givens set, attempts before the family's own preferences are waived.
_STRICT_ATTEMPTS = 120


class NoVariant(InputError):
    """No variant of the family meets the request."""


class Plan(NamedTuple):
    """What every paper of a quiz shares."""

    shape_key: str
    form: Form
    parts: tuple[str, ...]
    trap: str | None


class Found(NamedTuple):
    variant: Variant
    parts: tuple[str, ...]


def find(request: Request, seed: str, plan: Plan | None = None) -> Found:
    """The seed's first fair variant. Asking for other parts or for options keeps it wherever that can be."""
    with blaming(request.family.source):
        try:
            return _Search(request, seed, plan).run()
        except OverflowError as error:
            if not request.pins:
                raise
            raise BadGiven(
                f"{request.family.name}: {', '.join(request.pins)} give too large a result"
            ) from error


class _Search:
    def __init__(self, request: Request, seed: str, plan: Plan | None) -> None:
        self.request, self.family, self.plan = request, request.family, plan
        self.key = f"{seed}\0{self.family.name}\0{request.difficulty}"
        self.trap = plan.trap if plan else request.trap
        self.as_options = request.option_count is not None and request.trap is not None
        self.all_pinned = (
            bool(request.pins) and request.pinned.keys() == request.forms[0].givens.declared.keys()
        )
        self.all_pinned &= not request.data
        self.refusals: Counter[str] = Counter()
        self.misses: Counter[str] = Counter()

    def run(self) -> Found:
        passable: list[tuple[tuple[bool, ...], Found]] = []
        for variant in self._candidates():
            try:
                found, merits = self._judge(variant)
            except NoVariant as miss:
                self.misses[str(miss)] += 1
                continue
            except BadGiven as refusal:
                self.refusals[str(refusal)] += 1
                continue
            if all(merits):
                return found
            passable.append((merits, found))
            if len(passable) == _PATIENCE:
                break
        if passable:
            return max(passable, key=lambda entry: entry[0])[1]
        undrawn = "no numbers could be drawn to suit the request"
        if not self.request.pins:
            undrawn += (
                ": each draw failed an `insist` or a `prefer`, or met a range that ends below its start"
            )
        reasons = self.misses or self.refusals or Counter([undrawn])
        error = NoVariant if self.misses or not self.refusals else BadGiven
        raise error(f"{self.family.name}: {reasons.most_common(1)[0][0]}")

    def _candidates(self) -> Iterator[Variant]:
        shape = since = solved = missed = 0
        variant: Variant | None = None
        for attempt in range(1 if self.all_pinned else _ATTEMPTS):
            if attempt - since == _ATTEMPTS_A_SHAPE or self.misses.total() - missed == _MISSES_A_SHAPE:
                shape, since, missed = shape + 1, attempt, self.misses.total()
            shape_key = self.plan.shape_key if self.plan else f"{self.key}\0shape {shape}"
            form = self.plan.form if self.plan else self._form(shape_key)
            draw = Draw(f"{self.key}\0{attempt}", shape_key, form.settings, self.request.pinned)
            # Real data are never tidy, so a search for tidy ones would only waste time.
            draw.lenient = bool(self.request.data or (self.request.pinned and attempt >= _STRICT_ATTEMPTS))
            draw.exam = self.request.exam
            draw.declared, draw.source, draw.known = (
                form.givens.declared,
                form.source,
                self.family.every_given,
            )
            try:
                variant = self._variant(form, draw, variant)
            except Redraw:
                continue
            except BadGiven as refusal:
                self.refusals[str(refusal)] += 1
                continue
            yield variant
            if (solved := solved + 1) == self.request.effort:
                return

    def _variant(self, form: Form, draw: Draw, last: Variant | None) -> Variant:
        """Set givens may leave nothing to draw, and then the last candidate's answers serve again."""
        givens = self._givens(form, draw)
        if last and draw.pinned and last.form is form and last.givens == givens:
            again = copy.copy(last)
            again.draw = draw
            return again
        return Variant(self.family, form, givens, draw)

    def _form(self, shape_key: str) -> Form:
        """The seed's own form where that will do, so that naming its parts leaves its numbers alone."""
        request, forms = self.request, self.family.forms
        if len(request.forms) == 1:
            return request.forms[0]
        at_level = [form for form in forms if form.asks[request.difficulty]] or forms
        fitting = [form for form in request.forms if not self.trap or self.trap in self.family.traps_in(form)]
        if (own := shared_choice(shape_key, "form", at_level)) in fitting:
            return own
        elsewhere = fitting if request.named_parts else []
        suitable = [form for form in fitting if form in at_level] or elsewhere
        if not suitable:
            raise NoVariant(f"{self.family.name}: no variant {request.scope} tests {self.trap}")
        return shared_choice(shape_key, "form", suitable)

    def _givens(self, form: Form, draw: Draw) -> Givens:
        request, names = self.request, {}
        if request.data and form.data:
            sampled = request.data.pins(form.data, draw).items()
            draw.pinned = {**{name: form.givens.declared[name].read(v) for name, v in sampled}, **draw.pinned}
            names = form.data.words([plain_heading(heading) for heading in request.data.headings])
        if self.all_pinned:
            givens = form.givens(**draw.pinned)
        else:
            givens = form.sample(draw, request.difficulty)
            if draw.pinned:
                givens = dataclasses.replace(givens, **draw.pinned)  # type: ignore[type-var]
        if draw.pinned and form.suits and not form.suits(draw.setting, givens):
            suitable = [setting for setting in form.settings if form.suits(setting, givens)]
            draw.setting = draw.shape("setting", suitable or form.settings)
        draw.setting = renamed(draw.setting, names | dict(request.words.names))
        return givens

    def _judge(self, variant: Variant) -> tuple[Found, tuple[bool, ...]]:
        """The parts to ask and their merits, the weightiest first. Raises NoVariant if it will not do."""
        request = self.request
        named = self.plan.parts if self.plan else variant.form.ordered(request.named_parts)
        for part in named:
            if not variant.defines(part):
                raise NoVariant(f"{part} cannot be asked: {variant.answer(part).unless}")
        if "all" in request.parts and not self.plan:
            named = variant.form.ordered([*named, *_answerable(variant)])
        # Merits rest on the parts asked by default, so that naming parts leaves a seed's numbers alone.
        judged = named if self.plan or request.exam or (named and self.trap) else self._default_parts(variant)
        parts = named or judged
        if request.exam and not all(has_room(variant.key(part), request.option_count) for part in parts):
            raise NoVariant(f"{parts[0]} cannot be asked with {request.option_count} options")
        if self.trap and self.trap not in variant.traps(parts, self.as_options):
            where = f" in {', '.join(request.named_parts)}" if request.named_parts else ""
            raise NoVariant(f"no variant {request.scope} tests {self.trap}{where}")
        live = bool(variant.traps(judged))
        if not (live or request.pins or self.plan) and self.family.traps:
            raise NoVariant("no variant has a trap whose value differs from the key")
        trappable = any(variant.answer(part).wrongs for part in parts)
        merits = (
            live or not trappable,
            not variant.blemishes(judged),
            not trappable or bool(variant.traps(parts)),
        )
        if request.explain:
            parts = variant.form.ordered(
                [*parts, *(p for p in variant.form.parts if variant.answer(p).kind == "written")]
            )
        return Found(variant, parts), merits

    def _default_parts(self, variant: Variant) -> tuple[str, ...]:
        for sets in self._sets_of_parts(variant):
            usable = [parts for parts in sets if all(map(variant.defines, parts))]
            usable = [parts for parts in usable if all(variant.answer(p).repeats not in parts for p in parts)]
            if self.trap:
                usable = [parts for parts in usable if self.trap in variant.traps(parts, self.as_options)]
            if usable:
                return variant.draw.shape("parts", usable)
        if not (answerable := _answerable(variant)):
            raise NoVariant(f"nothing can be asked: {variant.answer(variant.form.parts[0]).unless}")
        return answerable[:4]

    def _sets_of_parts(self, variant: Variant) -> Iterator[list[tuple[str, ...]]]:
        """The difficulty's own, then any difficulty's, then what these givens leave of those."""
        asks = variant.form.asks
        yield asks[self.request.difficulty]
        yield (every := [parts for sets in asks.values() for parts in sets])
        yield [kept for parts in every if len(kept := tuple(filter(variant.defines, parts))) > 1]


def _answerable(variant: Variant) -> tuple[str, ...]:
    parts = variant.form.parts
    return tuple(part for part in parts if variant.defines(part) and variant.answer(part).kind != "written")
