"""How a family takes its givens from an instructor's table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Data:
    """Each paper's sample of the rows is set as `--set` would set it, and `sample` draws the rest."""

    # The given that each column becomes, one matrix for the rows, or a function from columns to givens.
    givens: Sequence[str] | str | Callable[..., Mapping[str, Any]]
    # The setting's field that each column's heading replaces, or one field that lists them all.
    names: Sequence[str] | str
    # The least and most rows in a sample, and columns where `names` is one field.
    rows: tuple[int, int] = (5, 7)
    columns: tuple[int, int] = (2, 2)
    # For a series: the rows are a run, in the file's order.
    consecutive: bool = False
    # The columns, from 0, that may hold class labels. The others hold numbers.
    labels: Sequence[int] = ()
    # Words that fit any data, for the setting's other fields.
    neutral: Mapping[str, Any] = field(default_factory=dict)

    @property
    def widths(self) -> tuple[int, int]:
        return self.columns if isinstance(self.names, str) else (len(self.names), len(self.names))

    def pins(self, columns: Sequence[Sequence[Any]]) -> Mapping[str, Any]:
        if callable(self.givens):
            return self.givens(*columns)
        if isinstance(self.givens, str):
            return {self.givens: list(zip(*columns, strict=True))}
        return dict(zip(self.givens, columns, strict=True))

    def words(self, headings: Sequence[str]) -> dict[str, Any]:
        if isinstance(self.names, str):
            return {**self.neutral, self.names: headings}
        return {**self.neutral, **dict(zip(self.names, headings, strict=True))}
