"""A problem family: the mathematics of one module, tied to the prose of one template."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from examsmith.authoring.answers import Answers
from examsmith.authoring.draw import Draw
from examsmith.authoring.givens import Givens
from examsmith.authoring.traps import TRAPS
from examsmith.errors import unknown
from examsmith.model import DIFFICULTIES, Difficulty, Trap

NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


class Family:
    """A module names one as FAMILY. Its template is NAME.md.j2, beside the module.

    `parts` lists every part in the order in which it is asked. `asks` gives, for each difficulty, the
    sets of parts that work together, each as "share cumulative"; without it the first four are asked.
    `traps` holds catalogue ids and the family's own `Trap`s, the main one first. `settings` are the
    stories: the template sees one as `setting`, and `suits(setting, givens)` says whether it is
    plausible for givens that a user set.
    """

    def __init__(
        self,
        *,
        name: str,
        topic: str,
        title: str,
        givens: type[Givens],
        sample: Callable[[Draw, Difficulty], Givens],
        solve: Callable[[Any], Answers],
        parts: Sequence[str],
        traps: Sequence[str | Trap],
        asks: Mapping[Difficulty, Sequence[str]] | None = None,
        settings: Sequence[Any] = (),
        suits: Callable[[Any, Any], bool] | None = None,
    ) -> None:
        self.name, self.topic, self.title = name, topic, title
        self.givens, self.sample, self.solve = givens, sample, solve
        self.parts, self.settings, self.suits = tuple(parts), tuple(settings), suits
        self.source = Path(solve.__code__.co_filename)
        self.trap_entries = {trap.id: trap for trap in map(_entry, traps)}
        self.traps = tuple(self.trap_entries)
        asks = asks or {level: [" ".join([p for p in parts if p != "explain"][:4])] for level in DIFFICULTIES}
        self.asks = {
            level: [self.ordered(ask.split()) for ask in asks.get(level, ())] for level in DIFFICULTIES
        }
        for label in (name, topic, *self.traps):
            if not NAME.fullmatch(label):
                raise ValueError(f"{label!r} must be lower-case words joined by hyphens")
        for level, sets in self.asks.items():
            if not sets:
                raise ValueError(f"asks has no parts for {level}")

    def ordered(self, parts: Sequence[str]) -> tuple[str, ...]:
        """These parts, once each, in the family's order."""
        for part in parts:
            if part not in self.parts:
                raise unknown("part", part, self.parts, self.name)
        return tuple(part for part in self.parts if part in parts)

    def __repr__(self) -> str:
        return f"<Family {self.name}>"


def _entry(trap: str | Trap) -> Trap:
    if isinstance(trap, str) and trap not in TRAPS:
        raise unknown("trap", trap, TRAPS)
    return TRAPS[trap] if isinstance(trap, str) else trap
