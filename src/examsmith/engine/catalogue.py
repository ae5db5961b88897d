"""Every family that a command may use, by name, topic, chapter or trap."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from examsmith.authoring import Family
from examsmith.authoring.topics import AREAS, built_in_homes, built_in_trap, read_topic
from examsmith.engine.loading import built_in_sources, load_built_in, load_folder, load_plug_ins
from examsmith.errors import FamilyFault, InputError, unknown
from examsmith.model import Trap

# Selections that cut across topics, by their parts' area of the SRM syllabus or chapter of ISLR.
SCOPES = ("srm", *(f"srm-{area}" for area in AREAS), *(f"islr-{number}" for number in range(2, 14)))


@lru_cache(maxsize=4096)
def _narrowed(family: Family, scope: str) -> Family | None:
    def keeps(area: str, chapter: int) -> bool:
        names = {f"islr-{chapter}", *(("srm", f"srm-{area}") if area else ())}
        return not names.isdisjoint(scope.split())

    return family.narrowed(scope, keeps)


def _unknown(kind: str, name: str, known: Sequence[str]) -> InputError:
    """With nothing near, a list of some of a hundred names would not help."""
    advice = "`examsmith list` names them. For your own, add --families DIR."
    message, listing, _ = str(unknown(kind, name, known)).partition("Choose from")
    return InputError(message + advice if listing else message)


class Catalogue:
    """The built-in families, those of plug-ins and of the folders named, and any `others`."""

    def __init__(self, folders: Sequence[Path] = (), others: Sequence[Family] = ()) -> None:
        self.folders = tuple(dict.fromkeys(Path(folder).resolve() for folder in folders))
        self.others = tuple(others)
        self._sources = built_in_sources()
        self.from_folders = [*(f for folder in self.folders for f in load_folder(folder)), *others]
        self._index(self.from_folders)

    @staticmethod
    def _index(outside: Sequence[Family]) -> dict[str, Family]:
        named: dict[str, Family] = {}
        for family in outside:
            if other := named.get(family.name):
                raise FamilyFault(f"{family.source}: the name {family.name} is taken by {other.source}")
            named[family.name] = family
        return named

    @cached_property
    def _outside(self) -> dict[str, Family]:
        return self._index(self.from_folders + load_plug_ins())

    def names(self) -> list[str]:
        order = {file.parent: read_topic(file.parent).order for file in self._sources.values()}
        built_in = sorted(self._sources, key=lambda name: order[self._sources[name].parent])
        return list(dict.fromkeys([*built_in, *self._outside]))

    def family(self, name: str, scope: str = "") -> Family:
        """A user's family comes before a built-in one of its name, which a later release may bring."""
        if name not in self._outside and name not in self._sources:
            raise _unknown("family", name, self.names())
        family = self._outside.get(name) or load_built_in(self._sources[name])
        return (scope and _narrowed(family, scope)) or family

    def families(self) -> list[Family]:
        return [self.family(name) for name in self.names()]

    def topics(self) -> list[str]:
        return list(self.topic_titles)

    @cached_property
    def topic_titles(self) -> dict[str, str]:
        folders = [self._sources[name].parent for name in self.names() if name in self._sources]
        titles = {folder.name: read_topic(folder).title for folder in folders}
        titles |= {f.topic: f.home.title for f in self._outside.values() if f.topic not in titles}
        return {name: title or name.replace("-", " ").capitalize() for name, title in titles.items()}

    def select(self, names: Sequence[str] = (), trap: str | None = None) -> list[Family]:
        """The families, topics and scopes named, or all; with a trap, those that test it."""
        scopes = [name for name in names if name in SCOPES and name not in self._outside]
        chosen: dict[str, Family] = {}
        for family in (family for name in names if name not in scopes for family in self._named(name)):
            chosen[family.name] = family
        for family in self.in_scopes(scopes) if scopes else () if names else self.families():
            chosen.setdefault(family.name, family)
        if trap is None:
            return list(chosen.values())
        self.trap(trap)
        if testing := [family for family in chosen.values() if trap in family.traps]:
            return testing
        others = ", ".join(family.name for family in self.families() if trap in family.traps)
        raise InputError(f"the trap {trap} is not tested by {', '.join(names)}. Try: {others}.")

    def in_scopes(self, scopes: Sequence[str]) -> list[Family]:
        for scope in set(scopes) - set(SCOPES):
            raise unknown("area", scope.removeprefix("srm-"), AREAS)
        narrowed = [_narrowed(family, " ".join(scopes)) for family in self.families()]
        if not any(narrowed):
            raise InputError(f"there are no problems for {', '.join(scopes)}")
        return [family for family in narrowed if family]

    def _named(self, name: str) -> list[Family]:
        if name in self._sources or name in self._outside:
            return [self.family(name)]
        members = [other for other, file in self._sources.items() if file.parent.name == name]
        members = [other for other in members if other not in self._outside]
        members += [other for other, family in self._outside.items() if family.topic == name]
        if not members:
            raise _unknown("family or topic", name, [*self.names(), *self.topics(), *SCOPES])
        return [self.family(member) for member in members]

    def traps(self) -> list[Trap]:
        """Every trap that some family tests. A user's own may have the id of a built-in one."""
        return list({trap.key: trap for f in self.families() for trap in f.trap_entries.values()}.values())

    def trap(self, id: str) -> Trap:
        """Of two with this id, the user's."""
        for family in self._outside.values():
            if id in family.traps and family.trap(id).home:
                return family.trap(id)
        if id in built_in_homes():
            return built_in_trap(id)
        traps = {trap.id: trap for trap in self.traps()}
        if id not in traps:
            raise unknown("trap", id, traps)
        return traps[id]
