"""The quiz file: its keys, and errors that name the problem and the key."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from examsmith.errors import InputError, quoted
from examsmith.files.reading import read_text
from examsmith.model import Difficulty, PaperSize
from examsmith.notices import Notice, Refused
from examsmith.questions.fields import (
    QUOTE_ADVICE,
    Credit,
    FieldError,
    Line,
    Points,
    Text,
    at,
    check_id,
    convert,
)
from examsmith.questions.schema import Question, read_question
from examsmith.rendering.documents.layout import Spacing

MOST_PROBLEMS = 200
MOST_BYTES = 1_000_000


class Drawn(Struct, frozen=True, kw_only=True):
    """A problem that a family draws afresh for each paper, or once for all from a `seed`."""

    family: str
    id: str = ""
    points: Points | tuple[Points, ...] | None = None
    difficulty: Difficulty = "medium"
    parts: tuple[str, ...] = ()
    choices: int | None = None
    ranges: bool = False
    explain: bool = False
    trap: str | None = None
    set: dict[str, str | tuple[str | tuple[str, ...], ...]] = {}
    seed: Line = ""
    # The seed of the variant whose shape every paper has.
    like: Line = ""
    title: Line = ""
    context: Text = ""
    names: dict[str, Line | tuple[Line, ...]] = {}
    data: Line = ""
    columns: tuple[Line, ...] = ()
    rows: Annotated[int, Meta(ge=2, le=100)] | None = None
    decimal: Literal[".", ","] | None = None
    credit: dict[str, Credit] = {}
    new_page: bool = False


class Planned(Drawn, frozen=True, kw_only=True):
    """A question that a blueprint chose."""

    scope: str = ""
    exam: bool = False


Entry = Drawn | Question


class Quiz(Struct, frozen=True, kw_only=True):
    title: Line
    instructions: Text = ""
    cover: Text = ""
    appendix: Text = ""
    seed: Line = ""
    imprecise_credit: Credit = 0.5
    credit: dict[str, Credit] = {}
    shuffle: bool = False
    families: Annotated[str, Meta(pattern=r"^[^\x00]{1,250}$")] | None = None
    blueprint: Line = ""
    questions: Annotated[int, Meta(ge=1, le=MOST_PROBLEMS)] | None = None
    paper: PaperSize = "letter"
    layout: Spacing = "roomy"
    large_print: tuple[Line, ...] = ()
    minutes: Annotated[int, Meta(ge=0, le=10_000)] = 0
    z_table: bool | None = None
    problem: tuple[Any, ...] = ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        """`problem`, once `parse_quiz` has checked each of its tables."""
        return self.problem


def read_quiz(path: Path) -> Quiz:
    return parse_quiz(quiz_table(quiz_text(path), path), path)


def quiz_text(path: Path) -> str:
    return read_text(path, MOST_BYTES)


def quiz_table(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(unicodedata.normalize("NFC", text), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        advice = f" {QUOTE_ADVICE}" if "\\" in str(error) else ""
        if re.search("=\\s*[\u00a0“‘]|\u00a0=", text):
            advice = " Retype the curly quotes or non-breaking spaces beside `=` as plain ones."
        raise InputError(f"{path} is not valid TOML: {error}.{advice}") from error


def parse_quiz(table: dict[str, Any], path: Path, *, draft: bool = False) -> Quiz:
    """A quiz from the data of its file, which need not exist. A draft may have no problem yet."""
    with at(place=str(path)):
        if not isinstance(tables := table.get("problem", []), list):
            raise InputError("write [[problem]], with double brackets, above each problem")
        quiz = convert(table, Quiz, problem=())
        if not (tables or quiz.blueprint or draft) or len(tables) > MOST_PROBLEMS:
            raise InputError(f"it needs 1 to {MOST_PROBLEMS} [[problem]] tables, and has {len(tables)}")
        if quiz.questions and not quiz.blueprint:
            raise FieldError("it is for a quiz that has a `blueprint`", ("questions",))
    entries = []
    numbers: dict[str, int] = {}
    for index, item in enumerate(tables):
        name = item.get("id", item.get("family")) if isinstance(item, dict) else None
        with at("problem", index, place=problem_place(path, index, name)):
            entries.append(entry := read_entry(item))
            if (first := numbers.setdefault(entry.id.casefold(), index)) != index:
                cause = f"problems {first + 1} and {index + 1} both have the id {quoted(entry.id)}"
                raise FieldError(f"{cause}. Give each an `id` of its own.", ("id",))
    return replace(quiz, title=" ".join(quiz.title.split()), problem=tuple(entries))


def problem_place(path: Path, index: int, name: object) -> str:
    return f"{path}, problem {index + 1}" + (f" ({quoted(name)})" if isinstance(name, str) else "")


def read_entry(table: Any) -> Entry:
    if not isinstance(table, dict):
        raise InputError("expected a [[problem]] table")
    if "question" in table and "family" in table:
        raise InputError("give `family` or `question`, not both")
    is_own = "family" not in table and table.keys() & {"question", "answer", "part", "vary"}
    own_keys = (Question if is_own else Drawn).__struct_fields__
    for key in table:
        if key in Quiz.__struct_fields__ and key not in own_keys:
            raise InputError(f"`{key}` belongs at the top of the file, above every [[problem]]")
    entry = read_question(table) if is_own else _read_drawn(table)
    check_id(entry.id)
    return entry


def _read_drawn(table: dict[str, Any]) -> Drawn:
    if isinstance(parts := table.get("parts"), str):
        table = table | {"parts": parts.replace(",", " ").split()}
    entry = convert(table, Drawn)
    for key in ("columns", "rows", "decimal"):
        if key in table and not entry.data:
            raise FieldError("it is for a problem that has `data`", (key,))
    return replace(entry, id=entry.id or entry.family)


def family_folders(quiz: Quiz, path: Path, named: Sequence[Path], *, only_named: bool = False) -> list[Path]:
    """The folders whose code may run: those that the user named, and the quiz file's if it lies beside it."""
    folders = [Path(folder).resolve() for folder in named]
    if quiz.families is None:
        return folders
    home = path.parent.resolve()
    # By way of its bytes, which an ASCII locale can also name.
    folder = Path(os.path.realpath(home / os.fsdecode(quiz.families.encode())))
    if folder in folders:
        return folders
    if only_named:
        text = f"{path} takes problems from the code in {folder}, which has not been allowed to run."
        raise Refused(Notice("untrusted", text, option="families", choices=(str(folder),)))
    for target in (folder, *sorted(folder.glob("*.py")), *sorted(folder.glob("*.j2"))):
        if not Path(os.path.realpath(target)).is_relative_to(home):
            text = f"{path}: `families` leads outside the quiz file's folder, to {os.path.realpath(target)}."
            raise Refused(Notice("option", text, f"If you trust the code there, add `families` {folder}"))
    return [*folders, folder]
