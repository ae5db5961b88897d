"""Searching a seed's candidates for a fair variant, and choosing the parts to ask."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from examsmith.authoring import Draw, Givens
from examsmith.authoring.draw import Redraw
from examsmith.authoring.givens import BadGiven
from examsmith.engine.faults import blaming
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
        self.all_pinned = request.pinned.keys() == self.family.givens.declared.keys()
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
            if all(merits):
                return found
            passable.append((merits, found))
            if len(passable) == _PATIENCE:
                break
        if passable:
            return max(passable, key=lambda entry: entry[0])[1]
        reasons = self.misses or self.refusals or Counter(["no numbers could be drawn to suit the request"])
        error = NoVariant if self.misses or not self.refusals else BadGiven
        raise error(f"{self.family.name}: {reasons.most_common(1)[0][0]}")

    def _candidates(self) -> Iterator[Variant]:
        shape = since = solved = missed = 0
        for attempt in range(1 if self.all_pinned else _ATTEMPTS):
            if attempt - since == _ATTEMPTS_A_SHAPE or self.misses.total() - missed == _MISSES_A_SHAPE:
                shape, since, missed = shape + 1, attempt, self.misses.total()
            shape_key = self.plan.shape_key if self.plan else f"{self.key}\0shape {shape}"
            draw = Draw(f"{self.key}\0{attempt}", shape_key, self.family.settings, self.request.pinned)
            draw.lenient = bool(self.request.pinned) and attempt >= _STRICT_ATTEMPTS
            try:
                variant = Variant(self.family, self._givens(draw), draw)
            except Redraw:
                continue
            except BadGiven as refusal:
                self.refusals[str(refusal)] += 1
                continue
            yield variant
            if (solved := solved + 1) == self.request.effort:
                return

    def _givens(self, draw: Draw) -> Givens:
        family, pinned = self.family, self.request.pinned
        if self.all_pinned:
            givens = family.givens(**pinned)
        else:
            givens = family.sample(draw, self.request.difficulty)
            if pinned:
                givens = dataclasses.replace(givens, **pinned)  # type: ignore[type-var]
        if pinned and family.suits and not family.suits(draw.setting, givens):
            suitable = [setting for setting in family.settings if family.suits(setting, givens)]
            draw.setting = draw.shape("setting", suitable or family.settings)
        return givens

    def _judge(self, variant: Variant) -> tuple[Found, tuple[bool, ...]]:
        """The parts to ask and their merits, the weightiest first. Raises NoVariant if it will not do."""
        request = self.request
        named = self.plan.parts if self.plan else self.family.ordered(request.named_parts)
        for part in named:
            if not variant.defines(part):
                raise NoVariant(f"{part} cannot be asked: {variant.answers[part].unless}")
        if "all" in request.parts and not self.plan:
            named = self.family.ordered([*named, *_answerable(variant)])
        # Merits rest on the parts asked by default, so that naming parts leaves a seed's numbers alone.
        judged = named if self.plan or (named and self.trap) else self._default_parts(variant)
        parts = named or judged
        if self.trap and self.trap not in variant.traps(parts, self.as_options):
            where = f" in {', '.join(request.named_parts)}" if request.named_parts else ""
            raise NoVariant(f"no variant {request.scope} tests {self.trap}{where}")
        live = bool(variant.traps(judged))
        if not (live or request.pins or self.plan):
            raise NoVariant("no variant has a trap whose value differs from the key")
        trappable = any(variant.answers[part].wrongs for part in parts)
        merits = (
            live or not trappable,
            not variant.blemishes(judged),
            not trappable or bool(variant.traps(parts)),
        )
        if request.explain:
            parts = self.family.ordered(
                [*parts, *(p for p, a in variant.answers.items() if a.kind == "written")]
            )
        return Found(variant, parts), merits

    def _default_parts(self, variant: Variant) -> tuple[str, ...]:
        own = self.family.asks[self.request.difficulty]
        every = [parts for sets in self.family.asks.values() for parts in sets]
        answerable = _answerable(variant)
        if not answerable:
            raise NoVariant(f"nothing can be asked: {variant.answers[self.family.parts[0]].unless}")
        remnants = [kept for parts in every if len(kept := tuple(filter(variant.defines, parts))) > 1]
        for sets in (own, every, remnants, [answerable[:4]]):
            usable = [parts for parts in sets if all(map(variant.defines, parts))]
            usable = [
                parts for parts in usable if all(variant.answers[p].repeats not in parts for p in parts)
            ]
            if self.trap:
                usable = [parts for parts in usable if self.trap in variant.traps(parts, self.as_options)]
            if usable:
                return variant.draw.shape("parts", usable)
        return answerable[:4]


def _answerable(variant: Variant) -> tuple[str, ...]:
    parts = variant.family.parts
    return tuple(part for part in parts if variant.defines(part) and variant.answers[part].kind != "written")
