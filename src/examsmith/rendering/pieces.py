"""Making a class's document in pieces, since Typst's and pandoc's memory grows with a document."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Paper = TypeVar("Paper")


def in_pieces(
    papers: Sequence[Paper], problems: Callable[[Paper], int], most: int
) -> Iterator[Sequence[Paper]]:
    """Runs of whole papers with at most this many problems, or one paper. No papers make one empty run."""
    size = max(1, most // max([1, *map(problems, papers)]))
    for at in range(0, len(papers) or 1, size):
        yield papers[at : at + size]
