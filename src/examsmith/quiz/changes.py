"""How a quiz file differs from the record of the papers that were built from it."""

from collections.abc import Sequence

from msgspec import Struct

from examsmith.notices import Notice
from examsmith.quiz.record import Record
from examsmith.quiz.sources import Source

# Only the key shows these, so they can be put right after the papers have gone out.
_KEY_ONLY = {"answer", "tolerance", "unit", "solution", "wrong", "rubric", "hint", "follows", "credit"}
# These move or resize the print, and change nothing that it says.
_PRINT_ONLY = {"new_page", "layout", "z_table"}
# These are laid over the variants, which need not be drawn again.
_OVERLAID = {"points", "credit", "new_page"}
_SUMMARIES = {
    "data": "the data have changed",
    "pictures": "a picture has changed",
    "written": "other parts are written ones",
}


class Changes(Struct):
    # Each would alter a paper that may have been handed out.
    to_papers: list[Notice] = []
    to_marking: list[Notice] = []
    # Ids of the problems whose recorded variants still serve, and of those whose keys must be worked again.
    kept: set[str] = set()
    rekeyed: set[str] = set()

    def on_papers(self, change: str, problem: str = "") -> None:
        self.to_papers.append(Notice("papers-change", f"Changed: {change}.", problem=problem))

    def on_keys(self, change: str, problem: str = "") -> None:
        self.to_marking.append(Notice("keys-change", f"Changed: {change}.", problem=problem))

    def of_keys(self, old: dict[str, str], new: dict[str, str], problem: str = "") -> set[str]:
        """Note each key that differs. Returns their names, without that of a part."""
        names = set()
        for key in old | new:
            if (was := old.get(key, "not set")) != (now := new.get(key, "not set")):
                names.add(name := key.rpartition(".")[2])
                note = self.on_keys if name in _KEY_ONLY | {"imprecise_credit"} else self.on_papers
                if name not in _PRINT_ONLY:
                    note(f"in problem '{problem}', " * bool(problem) + _change(key, was, now), problem)
        return names


def compare(old: Record, new: Record, sources: Sequence[Source]) -> Changes:
    """`new` needs no papers yet."""
    changes = Changes()
    if not old.papers:
        return changes
    changes.of_keys(_top_keys(old), _top_keys(new))
    recorded = [problem.id for problem in old.papers[0].problems]
    current = [source.entry.id for source in sources]
    for name in dict.fromkeys(recorded + current):
        if name not in recorded or name not in current:
            changes.on_papers(f"problem '{name}' is {'new' if name in current else 'gone'}", name)
    if [name for name in recorded if name in current] != [name for name in current if name in recorded]:
        changes.on_papers("the problems are in another order")
    for source in sources:
        if (name := source.entry.id) in recorded:
            keys = changes.of_keys(old.settings.get(name, {}), new.settings[name], name) - _OVERLAID
            keys -= {"title"} if source.entry.title else set()
            if keys <= _KEY_ONLY:
                changes.kept.add(name)
                changes.rekeyed.update([name] * bool(keys))
    if new.seed != old.seed:
        changes.on_papers("`seed` has changed, and with it every drawn number")
        changes.kept.clear()
    return changes


def _top_keys(record: Record) -> dict[str, str]:
    credit = f"{record.imprecise_credit:g}"
    return {
        "title": repr(record.title),
        "instructions": repr(record.instructions),
        "imprecise_credit": credit,
    } | record.front


def _change(key: str, was: str, now: str) -> str:
    if key in _SUMMARIES:
        return _SUMMARIES[key]
    return f"`{key}` was {was} and is now {now}" if len(was + now) <= 120 else f"`{key}` has changed"
