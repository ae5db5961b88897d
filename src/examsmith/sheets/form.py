"""What a quiz's sheet has room for. It is the same for every paper, so it tells nothing of one's answers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from examsmith.errors import InputError, quoted
from examsmith.model import Paper, Part
from examsmith.model.part import part_label
from examsmith.model.precision import shown

# The characters that a number's grid can hold.
WIDTHS = range(8, 25)
FieldKind = Literal["number", "vector", "one", "many", "written", "id"]


class Field(Struct, frozen=True):
    # PROBLEM.PART
    key: str
    # As on the paper: 2(b).
    label: str
    kind: FieldKind
    # Its options, or a vector's entries.
    size: int = 1

    @property
    def has_options(self) -> bool:
        return self.kind in ("one", "many")


class Form(Struct, frozen=True):
    fields: tuple[Field, ...]
    width: int
    # Many students may have the same paper, so each fills in their id.
    shared: bool


def form_for(papers: Sequence[Paper], shared: bool) -> Form:
    """One width serves every grid, since a grid's own would hint at the size of its answer."""
    *_, fields = _growing_fields(papers)
    width = WIDTHS[0]
    for paper in papers:
        for field, part in zip(fields, paper.parts, strict=True):
            if field.kind in ("number", "vector"):
                width = max(width, _width(field, part))
    return Form(fields, width, shared)


def possible_forms(papers: Sequence[Paper]) -> Iterator[Form]:
    """All that may have been printed: a paper that is added or redrawn later can need more room."""
    for fields in dict.fromkeys(_growing_fields(papers)):
        yield from (Form(fields, width, shared) for width in WIDTHS for shared in (False, True))


def _growing_fields(papers: Sequence[Paper]) -> Iterator[tuple[Field, ...]]:
    fields = _fields(papers[0])
    for paper in papers:
        pairs = list(zip(fields, _fields(paper), strict=True))
        for field, own in pairs:
            if field.kind != own.kind:
                raise InputError(f"{quoted(field.key)} is not answered in the same way on every paper")
        fields = tuple(replace(field, size=max(field.size, own.size)) for field, own in pairs)
        yield fields


def _fields(paper: Paper) -> tuple[Field, ...]:
    return tuple(
        Field(
            f"{problem.id}.{part.name}", f"{number}{part_label(at) * (len(problem.parts) > 1)}", *_room(part)
        )
        for number, problem in enumerate(paper.problems, 1)
        for at, part in enumerate(problem.parts)
    )


def _room(part: Part) -> tuple[FieldKind, int]:
    if part.options:
        return "many" if part.select_all else "one", len(part.options)
    if part.kind == "vector":
        return "vector", max(map(len, _values(part)))
    return "number" if part.kind == "number" else "written", 1


def _values(part: Part) -> list[tuple[float, ...]]:
    values = [part.value, *(trap.value for trap in part.traps)]
    return [v if isinstance(v, tuple) else (v,) for v in values if isinstance(v, tuple | float | int)]


def _width(field: Field, part: Part) -> int:
    """The longest key or trap as a student is asked to give it, with room for a sign where either does."""
    texts = part.shown.strip("()").split(", ")
    if max(map(len, texts)) > WIDTHS[-1]:
        raise InputError(
            f"the answer to {quoted(field.key)} is too long for an answer sheet, whose grids hold at most "
            f"{WIDTHS[-1]} characters. Ask for it in other units."
        )
    for number in (number for value in _values(part) for number in value):
        # A trap can give a count that is not whole.
        texts.append(shown(Fraction(number), "plain" if part.unit == "count" and number % 1 else part.unit))
    return min(WIDTHS[-1], max(len(t.lstrip("-")) + 1 if not part.signed else len(t) for t in texts))
