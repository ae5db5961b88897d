"""Aiming a worksheet at the traps that a student most needs to work on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from examsmith.drill.history import History
from examsmith.drill.questions import starting_at
from examsmith.drill.standing import Standing, weakest_first
from examsmith.engine import NoVariant, Request
from examsmith.errors import InputError
from examsmith.worksheets.plan import drawable


def weak_requests(requests: Sequence[Request], history: History, count: int) -> list[Request]:
    """`count` requests, each one of those given aimed at a weak trap. Traps and families take turns."""
    fallen_for = (standing for standing in weakest_first(history.standings()) if standing.fell)
    aimed = (found for weak in fallen_for if (found := _aimed(requests, weak)))
    # At least two problems a trap, so that the worst get real practice.
    chosen = [cycle(found) for found in islice(aimed, max(1, count // 2))]
    if not chosen:
        raise InputError(
            f"the history {history.path} shows no trap of these families that you fell for. "
            "Run examsmith drill first."
        )
    return [next(turn) for turn in islice(cycle(chosen), count)]


def _aimed(requests: Sequence[Request], weak: Standing) -> list[Request]:
    """Empty where no family of theirs tests the trap."""
    own = [
        replace(request, trap=id)
        for request in requests
        for id, trap in request.family.trap_entries.items()
        if trap.key == weak.key
    ]
    try:
        return drawable(own, starting_at(own[0].difficulty), "probe") if own else []
    except NoVariant:
        return []
