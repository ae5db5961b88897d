"""What the quiz file lays over a problem that has been drawn: points, credit, a title and pictures."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from examsmith.engine import Catalogue
from examsmith.errors import unknown
from examsmith.model import Paper, Part, Problem
from examsmith.notices import Notice
from examsmith.phrases import counted, some
from examsmith.questions.fields import FieldError, at
from examsmith.questions.schema import Asked, Question
from examsmith.quiz.quizfile import Quiz
from examsmith.quiz.sources import Source


class Overlay:
    """For every variant of one problem, since all have the parts of the `first`."""

    def __init__(self, source: Source, first: Problem, quiz_credit: Mapping[str, float]) -> None:
        self._source, entry = source, source.entry
        asked = entry.asked if isinstance(entry, Question) else {}
        with source.placed():
            self._points = _points(source, [part.name for part in first.parts])
        self._credit = {
            name: {**quiz_credit, **entry.credit, **_own_credit(asked.get(name))} for name in self._points
        }

    def __call__(self, problem: Problem) -> Problem:
        changes = {
            "parts": tuple(map(self._part, problem.parts)),
            "title": self._source.entry.title or problem.title,
            "pictures": self._source.pictures,
        }
        # Only what differs, since the record spells out a default that has been set.
        changes = {name: value for name, value in changes.items() if value != getattr(problem, name)}
        return replace(problem, **changes) if changes else problem

    def _part(self, part: Part) -> Part:
        credit = self._credit[part.name]
        if any(trap.credit != credit.get(trap.id, 0.0) for trap in part.traps):
            part = replace(part, traps=tuple(replace(t, credit=credit.get(t.id, 0.0)) for t in part.traps))
        return (
            part if part.points == self._points[part.name] else replace(part, points=self._points[part.name])
        )


def _own_credit(asked: Asked | None) -> dict[str, float]:
    return {w.id: w.credit for w in asked.wrong if isinstance(w.credit, float)} if asked else {}


def _points(source: Source, names: Sequence[str]) -> dict[str, float]:
    entry, points = source.entry, source.entry.points
    own = (
        {p.id: p.points for p in entry.part if isinstance(p.points, float)}
        if isinstance(entry, Question)
        else {}
    )
    if points is None or (len(own) == len(names) and sum(own.values()) == points):
        return dict.fromkeys(names, 1.0) | own
    if own:
        raise FieldError("give points here or in each [[problem.part]], not both", ("points",))
    if not isinstance(points, tuple):
        return dict.fromkeys(names, points / len(names))
    # A family asks its parts in its own order, and the points follow the order in which they are listed.
    listed = [name for name in getattr(entry, "parts", ()) if name in names]
    order = list(dict.fromkeys([*listed, *names]))
    if len(points) != len(order):
        cause = (
            f"it has {counted(len(points), 'number')} for {counted(len(order), 'part')}: {', '.join(order)}"
        )
        raise FieldError(cause, ("points",))
    return dict(zip(order, points, strict=True))


def check_credit(
    quiz: Quiz, path: Path, sources: Sequence[Source], papers: Sequence[Paper], folders: Sequence[Path]
) -> Iterator[Notice]:
    """Refuse credit for a trap that does not exist, and say so where no paper tests one."""
    rules = [
        (at(place=str(path)), quiz.credit, sources),
        *((s.placed(), s.entry.credit, [s]) for s in sources),
    ]
    for placed, credit, covered in (rule for rule in rules if rule[1]):
        ids = {source.entry.id for source in covered}
        parts = (part for paper in papers for p in paper.problems if p.id in ids for part in p.parts)
        tested = {trap.id for part in parts for trap in part.traps}
        for name in (name for name in credit if name not in tested):
            own = (
                w.id for s in covered if s.own for asked in s.own.question.asked.values() for w in asked.wrong
            )
            if name not in own and name not in (trap.id for trap in Catalogue(folders).traps()):
                with placed, at("credit"):
                    raise unknown("trap", name, sorted(tested))
            yield Notice("problem", f"`credit` names {name}, which no paper tests in {some(sorted(ids))}.")
