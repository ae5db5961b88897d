"""Questions whose answer does not depend on the givens. Their options are data, beside the module."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import msgspec

from examsmith.authoring.answers import Answer, Wrong, choice, listing
from examsmith.authoring.topics import checked, read_data
from examsmith.errors import FamilyFault, unknown


class Wording(str):
    """An option's text with `<< >>` in it, which the engine fills in as it does a template."""


class _Option(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    # Of several wordings, one is drawn.
    text: str | tuple[str, ...]
    right: bool = False
    trap: str = ""
    by: str = ""


def concept_file(module: Path) -> Path:
    """Named as the module is, or with hyphens as its template is."""
    usual = module.with_suffix(".toml")
    return usual if usual.exists() else usual.with_stem(usual.stem[0] + usual.stem[1:].replace("_", "-"))


def concepts_in(file: Path) -> list[str]:
    """The tables that have a right option. The file may instead hold data of the module's own."""
    tables = read_data(file, dict[str, Any]) if file.is_file() else {}
    return [
        name
        for name, table in tables.items()
        if isinstance(table, dict)
        and any(isinstance(option, dict) and {"text", "right"} <= option.keys() for option in table.values())
    ]


def check_concepts(file: Path, parts: Collection[str]) -> None:
    """Refuse a table that no concept would read."""
    for name in read_data(file, dict[str, Any]):
        if name not in parts:
            raise FamilyFault(str(unknown("part", name, parts, str(file))))


def has_concept(file: Path, part: str) -> bool:
    """Without parsing the file, which a problem that asks no concept never needs."""
    return file.is_file() and bool(re.search(rf"\[{part}[.\]]".encode(), file.read_bytes()))


def read_concept(file: Path, part: str) -> Answer:
    tables = checked(read_data(file, dict[str, Any]).get(part, {}), dict[str, Any], f"{file}: [{part}]:")
    options = {name: checked(table, _Option, f"{file}: [{part}.{name}]:") for name, table in tables.items()}
    for name, option in options.items():
        if (option.right and option.trap) or (option.by and not option.trap):
            raise FamilyFault(f"{file}: [{part}.{name}]: only a wrong option has a trap, and `by` needs one")
        if not option.text or not all(text.strip() for text in listing(option.text)):
            raise FamilyFault(f"{file}: [{part}.{name}]: its text is empty")
    rights = [name for name, option in options.items() if option.right]
    if len(rights) != 1:
        raise FamilyFault(f"{file}: exactly one [{part}.OPTION] must have right = true")
    wrongs = [Wrong(option.trap, name, option.by) for name, option in options.items() if option.trap]
    texts = {name: listing(option.text) for name, option in options.items()}
    worded = {name: [Wording(text) if "<<" in text else text for text in texts[name]] for name in options}
    return choice(rights[0], worded, *wrongs)
