"""Which problems a worksheet asks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

from examsmith.engine import NoVariant, Request, draw, spread
from examsmith.model import Difficulty

# A worksheet on everything opens with these, unless the user has families of their own.
CORE = ("eigenvalue-share", "normal-classification", "confusion-matrix", "error-cost")
# The order in which to look for a trap.
LEVELS: tuple[Difficulty, ...] = ("medium", "hard", "easy")


def mixed(requests: Sequence[Request], opening: Sequence[str], seed: str) -> list[Request]:
    """Each once: those of the families named in `opening`, and then the rest."""
    named = {request.family.name: request for request in requests}
    first = [named.pop(name) for name in opening]
    return [*first, *islice(spread(list(named.values()), seed), len(named))]


def aimed(by_trap: Sequence[Sequence[Request]], levels: Sequence[Difficulty], seed: str) -> Iterator[Request]:
    """Without end, the traps taking turns, and the families of each."""
    return map(next, cycle([spread(drawable(requests, levels, seed), seed) for requests in by_trap]))


def drawable(requests: Sequence[Request], levels: Sequence[Difficulty], seed: str) -> list[Request]:
    """Those that can be drawn, at the first of the levels where any can."""
    refusals = []
    for level in levels:
        found = []
        for request in (replace(request, difficulty=level) for request in requests):
            try:
                draw(request, seed)
                found.append(request)
            except NoVariant as refusal:
                refusals.append(refusal)
        if found:
            return found
    raise refusals[0]
