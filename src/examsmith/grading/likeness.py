"""Comparing rows of answers. No row has a lasting id, so only what it holds shows that it is the same."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from examsmith.grading.results import number_gist
from examsmith.phrases import student_label
from examsmith.quiz.ids import name_key
from examsmith.quiz.kept import KeptBox, Sitting

Key = TypeVar("Key", bound=Hashable)
Clue = Callable[[Sitting], Hashable]
Cells = frozenset[tuple[str, int | None, str]]


def _as_resaved(text: str) -> str:
    return number_gist(text) or text


def text_in(box: KeptBox) -> str:
    """The answer, or a written part's points."""
    return box.cell.text or (box.awarded.text if box.awarded else "")


def cells_of(row: Sitting) -> Cells:
    return frozenset((b.column, b.coordinate, _as_resaved(text_in(b))) for b in row.boxes if text_in(b))


def answers_of(row: Sitting) -> Cells:
    """Without points, which are typed later and then changed."""
    return frozenset((b.column, b.coordinate, _as_resaved(b.cell.text)) for b in row.boxes if b.cell.text)


def work_of(row: Sitting) -> Cells:
    """Its points only if it has nothing else."""
    return answers_of(row) or cells_of(row)


def student_of(row: Sitting) -> str:
    return row.student


def source_of(row: Sitting) -> str:
    return row.source


def label_of(row: Sitting) -> str:
    return student_label(row.student, row.name)


def name_of(row: Sitting) -> Hashable:
    return name_key(row.name)


def line_of(row: Sitting) -> str:
    """A place also names the file, as it was spelt in that run."""
    return row.place.rpartition(" ")[2]


def paper_of(row: Sitting) -> str:
    return row.boxes[0].paper if row.boxes else ""


def mostly_agree(one: Sitting, other: Sitting) -> bool:
    first, second = work_of(one), work_of(other)
    return 2 * len(first & second) > len({cell[:2] for cell in first | second})


def grouped(rows: Iterable[Sitting], clue: Callable[[Sitting], Key]) -> dict[Key, list[Sitting]]:
    """A key that no row has gives an empty list."""
    groups = defaultdict(list)
    for row in rows:
        groups[clue(row)].append(row)
    return groups


def without(rows: Iterable[Sitting], others: Iterable[Sitting]) -> list[Sitting]:
    unwanted = set(map(id, others))
    return [row for row in rows if id(row) not in unwanted]


class Rows:
    """Finds rows by a clue without comparing each with all the others."""

    def __init__(self, rows: Iterable[Sitting]) -> None:
        self._rows = list(rows)
        self._by_clue: dict[Clue, dict[Hashable, list[Sitting]]] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def like(self, row: Sitting, clue: Clue) -> list[Sitting]:
        if clue not in self._by_clue:
            self._by_clue[clue] = grouped(self._rows, clue)
        return self._by_clue[clue].get(clue(row), [])
