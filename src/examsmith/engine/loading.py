"""Loading a family from where it is: a built-in topic, a folder that the user named, or a plug-in."""

import importlib
import importlib.util
import re
import sys
import zlib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.machinery import ModuleSpec
from pathlib import Path

from examsmith.authoring import Family
from examsmith.authoring.topics import BUILT_IN, check_area
from examsmith.engine.faults import blaming
from examsmith.errors import FamilyFault, InputError

ENTRY_POINTS = "examsmith.families"
_STATEMENT = re.compile(rb"(^|\r)(\xef\xbb\xbf)?\s*\[\d+\]", re.MULTILINE)
_NO_BANKS = ("topic.toml", "settings.toml")
_NEAR_TOPIC = ("topic.toml", "topics.toml", "topic.toml.txt", "topic.txt")
_SETS_FAMILY = re.compile(rb"^FAMILY\b.*=", re.MULTILINE)


def _holds(file: Path, pattern: re.Pattern[bytes]) -> bool:
    """Without its zero bytes, UTF-16 shows the same ASCII as any other encoding."""
    return file.is_file() and bool(pattern.search(file.read_bytes().replace(b"\0", b"")))


def _template(module: Path) -> Path:
    return module.with_name(module.stem.replace("_", "-") + ".md.j2")


def _is_bank(file: Path) -> bool:
    return file.name not in _NO_BANKS and not file.with_suffix(".py").exists() and _holds(file, _STATEMENT)


def _sources(folder: Path) -> list[Path]:
    """Only a module that has a template counts, so other scripts in a user's folder are left alone."""
    modules = [
        file for file in folder.glob("[!_.]*.py") if folder.parent == BUILT_IN or _template(file).exists()
    ]
    return sorted([*modules, *filter(_is_bank, folder.glob("[!_.]*.toml"))])


@cache
def built_in_sources() -> dict[str, Path]:
    """Family names come from file names, so that one family loads without the rest."""
    sources: dict[str, Path] = {}
    for file in (file for topic in sorted(BUILT_IN.glob("[!_.]*/")) for file in _sources(topic)):
        if (name := file.stem.replace("_", "-")) in sources:
            raise FamilyFault(f"{file}: the name {name} is taken by {sources[name]}")
        sources[name] = file
    return sources


@cache
def load_built_in(file: Path) -> Family:
    return _load(file, f"examsmith.families.{file.parent.name}")


def _load(file: Path, package: str) -> Family:
    if file.suffix == ".toml":
        from examsmith.authoring.bank import read_bank

        bank = read_bank(file)
        for number, statement in bank.statements.items():
            check_area(statement.area, f"{file}: statement {number}")
        return bank
    with blaming(file, passing=(FamilyFault,)):
        family = getattr(importlib.import_module(f"{package}.{file.stem}"), "FAMILY", None)
        if isinstance(family, Family):
            family.verify()
            if not file.is_relative_to(BUILT_IN):
                _check_forms(family)
            return family
    raise FamilyFault(f"{file}: it must set FAMILY = Family(...)")


def _check_forms(family: Family) -> None:
    for form in family.forms:
        with blaming(form.source, passing=(FamilyFault,)):
            form.check_files()


def _check_encodings(folder: Path, sources: list[Path]) -> None:
    """Python and jinja2 read these themselves, and would not say which file is at fault."""
    for file in [*sources, *folder.glob("[!.]*.md.j2")]:
        data = file.read_bytes()
        try:
            if file.suffix == ".j2" or (file.suffix == ".py" and b"\0" in data):
                data.decode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise FamilyFault(f"{file}, line {line}: this is not UTF-8. Save the file as UTF-8.") from error


def _left_out(folder: Path, topics: list[Path]) -> Iterator[str]:
    """What looks meant to be read, and is not. It may be a draft or a backup, so it stops nothing."""
    for topic in dict.fromkeys([folder, *topics]):
        for file in sorted(topic.glob("[!_.]*")):
            if file.suffix == ".py" and not _template(file).exists() and _holds(file, _SETS_FAMILY):
                yield f"{file} is left out: it has no template {_template(file).name}"
            elif file.name.lower() in _NEAR_TOPIC and not (topic / "topic.toml").exists():
                yield f"{file} is left out: name it topic.toml"
            elif file.is_dir() and file not in topics and _sources(file):
                cure = "give it a topic.toml" if topic == folder else f"move it up into {folder}"
                yield f"{file} is left out: {cure}, or start its name with _ if that is meant"


@cache
def _warn_once(message: str) -> None:
    import logging

    logging.getLogger("examsmith").warning(message)


def _fresh_package(folder: Path) -> str:
    """A user's folder is a package, for `from . import _helpers`. It is read afresh, as it may be edited."""
    name = f"examsmith_folder_{zlib.crc32(bytes(folder)):x}"
    for loaded in [module for module in sys.modules if module.partition(".")[0] == name]:
        del sys.modules[loaded]
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules[name] = importlib.util.module_from_spec(spec)
    importlib.invalidate_caches()
    return name


def load_folder(folder: Path) -> list[Family]:
    """The folder is a topic, and so is each folder in it that has a topic.toml. If none has, each is."""
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder of families")
    topics = [folder, *(file.parent for file in sorted(folder.glob("[!_.]*/topic.toml")))]
    if not _sources(folder):
        topics = sorted(folder.glob("[!_.]*/"))
    for message in _left_out(folder, topics):
        _warn_once(message)
    families = []
    for topic in topics:
        if sources := _sources(topic):
            _check_encodings(topic, sources)
            package = _fresh_package(topic)
            families += [_load(file, package) for file in sources]
    if not families:
        raise InputError(f"{folder}: no family here. One is my_family.py beside my-family.md.j2.")
    return families


@lru_cache(maxsize=64)
def _names_a_plug_in(folder: Path, _changed: int) -> bool:
    return any(ENTRY_POINTS.encode() in file.read_bytes() for file in folder.glob("*-info/entry_points.txt"))


def load_plug_ins() -> list[Family]:
    # Asking importlib.metadata takes a tenth of a short run, and almost nobody has a plug-in.
    folders = filter(Path.is_dir, map(Path, sys.path))
    if not any(_names_a_plug_in(folder.absolute(), folder.stat().st_mtime_ns) for folder in folders):
        return []
    from importlib.metadata import entry_points

    found = []
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        with blaming(Path(entry.value), passing=()):
            source = importlib.util.find_spec(entry.module)
        with blaming(Path(source.origin if source and source.origin else entry.value), passing=()):
            found.append(entry.load())
            if not isinstance(found[-1], Family):
                raise TypeError(f"the entry point {entry.value} is not a Family")
            found[-1].verify()
    return found
