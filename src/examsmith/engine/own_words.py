"""An instructor's own data and wording for a family's problem."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from examsmith.authoring import Data, Draw, Form
from examsmith.authoring.settings import words
from examsmith.errors import InputError, quoted, unknown

# A name is printed in prose, tables, figures and R output, which would each escape these differently.
_MARKUP = re.compile(r"[\\*`|<>\[\]#~&\x00-\x1f]|(?<!\w)_|_(?!\w)")


class OwnData(Struct, frozen=True):
    """Chosen columns of an instructor's file, with no missing value."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Fraction | str]]
    # The rows in each paper's sample; the family's own choice by default.
    size: int | None = None

    def fitting(self, forms: Sequence[Form]) -> list[Form]:
        """The forms that can take this table. If none can, the first one's reason is raised."""
        fitting, refusals = [], []
        for form in forms:
            if form.data:
                try:
                    self.check(form.data)
                    fitting.append(form)
                except InputError as refusal:
                    refusals.append(refusal)
        if not fitting:
            raise (
                refusals[0]
                if refusals
                else InputError("with these parts and settings, its numbers cannot come from a table of data")
            )
        return fitting

    def check(self, wanted: Data) -> None:
        (fewest, most), least = wanted.widths, self.size or wanted.rows[0]
        if not fewest <= len(self.headings) <= most:
            needed = fewest if fewest == most else f"{fewest} to {most}"
            raise InputError(f"it takes {needed} columns, not {len(self.headings)}")
        if len(self.rows) < least:
            raise InputError(f"a paper needs {least} rows of data, and there are only {len(self.rows)}")
        for index, heading in enumerate(self.headings):
            text = next((row[index] for row in self.rows if isinstance(row[index], str)), None)
            if isinstance(text, str) and index not in wanted.labels:
                raise InputError(f"the column {quoted(heading)} must hold numbers, not {quoted(text)}")

    def pins(self, wanted: Data, draw: Draw) -> Mapping[str, Any]:
        """The givens that this paper's sample comes to."""
        least, most = wanted.rows
        size = self.size or draw.shape("rows", range(least, min(most, len(self.rows)) + 1))
        places: set[int] = set()
        if wanted.consecutive:
            start = draw.integer(0, len(self.rows) - size)
            places.update(range(start, start + size))
        while len(places) < size:
            places.add(draw.integer(0, len(self.rows) - 1))
        return wanted.pins(list(zip(*(self.rows[place] for place in sorted(places)), strict=True)))


class OwnWords(Struct, frozen=True):
    title: str = ""
    # Markdown that replaces the family's story.
    context: str = ""
    # Replace fields of the family's setting: {"cases": "cars"}.
    names: Mapping[str, str | Sequence[str]] = {}

    def check(self, forms: Sequence[Form]) -> None:
        known = {name: text for form in forms for s in form.settings[:1] for name, text in words(s).items()}
        for name, value in self.names.items():
            if name not in known:
                raise unknown("name", name, known) if known else InputError("it has no names to replace")
            if isinstance(value, str) != isinstance(known[name], str):
                raise InputError(f"the name {name} must be {'a list' if isinstance(value, str) else 'text'}")
            for text in [value] if isinstance(value, str) else value:
                if markup := _MARKUP.search(text):
                    raise InputError(f"the name {quoted(text)} must be plain text, without {markup[0]!r}")


def plain_heading(heading: str) -> str:
    return " ".join(_MARKUP.sub(" ", heading).split())
