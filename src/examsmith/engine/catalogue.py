"""Finding families: built in, installed as plug-ins, or in folders that the user named."""

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from examsmith import families
from examsmith.authoring import Family
from examsmith.authoring.traps import TRAPS
from examsmith.engine.faults import FamilyFault, blaming
from examsmith.errors import InputError, unknown
from examsmith.model import Trap

ENTRY_POINTS = "examsmith.families"
_TOPICS = (
    "pca",
    "normal",
    "confusion",
    "cost",
    "trees",
    "regression",
    "neighbours",
    "clustering",
    "resampling",
)


def _built_in_modules() -> dict[str, str]:
    """Family names come from file names, so that one family loads without the rest."""
    root = Path(families.__file__).parent
    return {
        file.stem.replace("_", "-"): f"{families.__name__}.{topic}.{file.stem}"
        for topic in _TOPICS
        for file in sorted((root / topic).glob("[!_]*.py"))
    }


def _load_file(file: Path) -> Family:
    spec = importlib.util.spec_from_file_location(f"examsmith_family_{file.stem}", file)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    with blaming(file, passing=()):
        spec.loader.exec_module(module)
    family = getattr(module, "FAMILY", None)
    if not isinstance(family, Family):
        raise FamilyFault(f"{file}: it must set FAMILY = Family(...)")
    return family


def _load_folder(folder: Path) -> list[Family]:
    """Only a module that has a template runs, so other scripts in the folder are left alone."""
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder of families")
    modules = sorted(folder.resolve().glob("*.py"))
    files = [file for file in modules if file.with_name(file.stem.replace("_", "-") + ".md.j2").exists()]
    if not files:
        raise InputError(f"{folder}: no family here. One is my_family.py beside my-family.md.j2.")
    return [_load_file(file) for file in files]


def _load_plug_ins() -> list[Family]:
    from importlib.metadata import entry_points

    found = []
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        with blaming(Path(entry.value), passing=()):
            source = importlib.util.find_spec(entry.module)
        with blaming(Path(source.origin if source and source.origin else entry.value), passing=()):
            found.append(entry.load())
            if not isinstance(found[-1], Family):
                raise TypeError(f"the entry point {entry.value} is not a Family")
    return found


class Catalogue:
    """Every family that a command may use, and the traps that they test."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.folders = tuple(dict.fromkeys(Path(folder).resolve() for folder in folders))
        self._modules = _built_in_modules()
        self.from_folders = [family for folder in self.folders for family in _load_folder(folder)]
        self._index(self.from_folders)

    def _index(self, outside: Sequence[Family]) -> dict[str, Family]:
        named: dict[str, Family] = {}
        for family in outside:
            if family.name in named or family.name in self._modules or family.name in _TOPICS:
                raise FamilyFault(f"{family.source}: the name {family.name} is taken")
            named[family.name] = family
        return named

    @cached_property
    def _outside(self) -> dict[str, Family]:
        return self._index(self.from_folders + _load_plug_ins())

    def names(self) -> list[str]:
        return [*self._modules, *self._outside]

    def family(self, name: str) -> Family:
        if name in self._modules:
            family: Family = importlib.import_module(self._modules[name]).FAMILY
            return family
        if name not in self._outside:
            raise unknown("family", name, self.names())
        return self._outside[name]

    def families(self) -> list[Family]:
        return [self.family(name) for name in self.names()]

    def topics(self) -> list[str]:
        return list(dict.fromkeys(family.topic for family in self.families()))

    def select(self, names: Sequence[str] = (), trap: str | None = None) -> list[Family]:
        """The families and topics named, or all of them; with a trap, those that test it."""
        chosen = [family for name in names for family in self._named(name)] if names else self.families()
        chosen = list(dict.fromkeys(chosen))
        if trap is None:
            return chosen
        self.trap(trap)
        if testing := [family for family in chosen if trap in family.traps]:
            return testing
        others = ", ".join(family.name for family in self.families() if trap in family.traps)
        raise InputError(f"the trap {trap} is not tested by {', '.join(names)}. Try: {others}.")

    def _named(self, name: str) -> list[Family]:
        if name in self._modules or name in self._outside:
            return [self.family(name)]
        if in_topic := [family for family in self.families() if family.topic == name]:
            return in_topic
        raise unknown("family or topic", name, self.names() + self.topics())

    @cached_property
    def _traps(self) -> dict[str, Trap]:
        return {id: trap for family in self.families() for id, trap in family.trap_entries.items()}

    def traps(self) -> list[Trap]:
        """Every trap that some family tests."""
        return list(self._traps.values())

    def trap(self, id: str) -> Trap:
        if id in TRAPS:
            return TRAPS[id]
        if id not in self._traps:
            raise unknown("trap", id, self._traps)
        return self._traps[id]
