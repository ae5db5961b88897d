"""A topic is a folder. Its topic.toml has its title, its place in the syllabus, its asks and its traps."""

import re
import tomllib
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from examsmith.errors import FamilyFault, InputError, unknown
from examsmith.files.reading import read_text
from examsmith.model import Difficulty, Trap

T = TypeVar("T")
BUILT_IN = Path(__file__).resolve().parents[1] / "families"
NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
AREAS = ("basics", "linear", "series", "trees", "unsupervised")
_TRAP_HEADING = re.compile(r"^\[traps\.([a-z0-9-]+)\]", re.MULTILINE)


class TrapText(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    mistake: str
    remedy: str


class Topic(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    # Topics are listed in this order, then by name.
    order: int = 1000
    # What its parts have unless they say otherwise: an area of the SRM syllabus, and a chapter of ISLR.
    area: str = ""
    chapter: int = 0
    # By module: the sets of parts that work together, at every difficulty or at each.
    asks: dict[str, list[str] | dict[Difficulty, list[str]]] = {}
    traps: dict[str, TrapText] = {}


def read_data(file: Path, schema: type[T]) -> T:
    """A TOML file of an author's, checked. Its decimals are exact."""
    try:
        text = file.read_text("utf-8") if file.is_relative_to(BUILT_IN) else read_text(file)
        return checked(tomllib.loads(text, parse_float=Fraction), schema, f"{file}:")
    except InputError as error:
        raise FamilyFault(str(error)) from error
    except ValueError as error:
        advice = ". Put text with math in single quotes" if "'\\'" in str(error) else ""
        raise FamilyFault(f"{file}: {error}{advice}") from error
    except OSError as error:
        raise FamilyFault(f"{file}: {error.strerror}") from error


def checked(table: Any, schema: type[T], place: str) -> T:
    """msgspec leaves a dict's keys out of its messages, so check such tables singly and name the place."""
    try:
        return msgspec.convert(table, schema)
    except msgspec.ValidationError as error:
        raise FamilyFault(f"{place} {error}") from error


def check_area(area: str | None, place: str) -> None:
    if area and area not in AREAS:
        raise FamilyFault(str(unknown("area", area, AREAS, place)))


def topic_name(folder: Path) -> str:
    return (
        "-".join(re.findall("[a-z][a-z0-9]*|(?<=.)[0-9]+", folder.name.lower())).lstrip("0123456789-")
        or "own"
    )


def read_topic(folder: Path) -> Topic:
    """A user's files are read each time, since a notebook outlives an edit."""
    return _built_in_topic(folder) if folder.is_relative_to(BUILT_IN) else _topic(folder)


def read_asks(module: Path) -> list[str] | dict[Difficulty, list[str]] | None:
    return read_topic(module.parent).asks.get(module.stem)


def _topic(folder: Path) -> Topic:
    file = folder / "topic.toml"
    if not file.exists():
        return Topic()
    tables = read_data(file, dict[str, Any])
    for id, trap in checked(tables.get("traps", {}), dict[str, Any], f"{file}: [traps]:").items():
        if not NAME.fullmatch(id):
            raise FamilyFault(f"{file}: [traps.{id}]: an id must be lower-case words joined by hyphens")
        checked(trap, TrapText, f"{file}: [traps.{id}]:")
    topic = checked(tables, Topic, f"{file}:")
    check_area(topic.area, str(file))
    modules = [module.stem for module in folder.glob("*.py")]
    for name in topic.asks:
        if name not in modules:
            raise FamilyFault(str(unknown("module", name, modules, f"{file}: [asks]")))
    return topic


@cache
def _built_in_topic(folder: Path) -> Topic:
    return read_data(folder / "topic.toml", Topic) if (folder / "topic.toml").exists() else Topic()


@cache
def built_in_homes() -> dict[str, Path]:
    """The folder of each built-in trap. Only headings are read, since a command needs few of the topics."""
    homes: dict[str, Path] = {}
    for file in (BUILT_IN / "topic.toml", *sorted(BUILT_IN.glob("*/topic.toml"))):
        for id in _TRAP_HEADING.findall(file.read_text("utf-8")):
            if id in homes:
                raise FamilyFault(f"{file}: the trap {id} is already in {homes[id] / 'topic.toml'}")
            homes[id] = file.parent
    return homes


@cache
def built_in_trap(id: str) -> Trap:
    return trap_from(id, read_topic(built_in_homes()[id]).traps[id])


def trap_from(id: str, text: Any, home: str = "") -> Trap:
    return Trap(id, text.title, text.mistake, text.remedy, home)
