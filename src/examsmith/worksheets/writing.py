"""Writing a worksheet and its key."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count as counting
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from examsmith.engine import (
    Blueprint,
    Catalogue,
    Request,
    draw_mixed,
    fresh_seed,
    load_blueprint,
    plan_mock,
)
from examsmith.errors import InputError, quoted, unknown
from examsmith.files.folder import Folder, cached_manifest
from examsmith.model import PAPER_SIZES, Difficulty, Paper, PaperSize, Problem
from examsmith.phrases import counted
from examsmith.rendering.documents import FORMATS, Document, Layout, render_papers_and_keys
from examsmith.rendering.documents.layout import SPACINGS, Spacing
from examsmith.worksheets import plan

MAX_PROBLEMS = 200
DEFAULT_COUNT = 8
DEFAULT_TITLE = "Practice problems"


@dataclass(frozen=True)
class Worksheet:
    """What `write_worksheet` wrote."""

    path: Path
    key_path: Path
    seed: str
    problems: tuple[Problem, ...]
    # What the user should be told: a character that pdfLaTeX cannot print, say.
    notes: tuple[str, ...]


def write_worksheet(
    output: str | os.PathLike[str] | None = None,
    names: Sequence[str] = (),
    *,
    count: int | None = None,
    seed: str | int | None = None,
    difficulty: Difficulty | None = None,
    trap: str | Sequence[str] | None = None,
    choices: int | None = None,
    ranges: bool = False,
    explain: bool = False,
    pins: Mapping[str, Any] | None = None,
    parts: Sequence[str] = (),
    blueprint: Blueprint | str | os.PathLike[str] | None = None,
    title: str | None = None,
    paper: PaperSize = "letter",
    layout: Spacing = "snug",
    large_print: bool = False,
    z_table: bool | None = None,
    templates: str | os.PathLike[str] | None = None,
    catalogue: Catalogue | None = None,
    requests: Iterable[Request] = (),
) -> Worksheet:
    """Write `count` problems to `output`, in the format of its suffix, and their key beside it as STEM-key.

    With no `output` it is worksheet.pdf, or the next free name. `names` are families and topics; with none,
    all are mixed. `pins` and `parts` need a single family. A `blueprint` makes it a mock exam. `requests`,
    taken in turn, replace the names and every option that picks a problem.
    """
    path = _free_path() if output is None else Path(output)
    format = _checked_format(path)
    for kind, chosen, known in (("paper size", paper, PAPER_SIZES), ("layout", layout, SPACINGS)):
        if chosen not in known:
            raise unknown(kind, chosen, known)
    if count is not None and not 1 <= count <= MAX_PROBLEMS:
        raise InputError(f"a worksheet holds from 1 to {MAX_PROBLEMS} problems, not {count}")
    seed, catalogue = fresh_seed() if seed is None else str(seed), catalogue or Catalogue()
    names, traps = _listed(names), _listed(trap or ())
    exam = blueprint if blueprint is None or isinstance(blueprint, Blueprint) else load_blueprint(blueprint)
    count = count or (exam.questions if exam else max(DEFAULT_COUNT, len(traps)))
    if count < len(traps):
        raise InputError(f"{len(traps)} traps need at least {len(traps)} problems, not {count}")

    def asked(trap: str | None) -> list[Request]:
        families = catalogue.select(names, trap)
        if (pins or parts) and len(families) > 1:
            raise InputError("givens and parts belong to one family: name exactly one")
        return [
            Request(family, difficulty or "medium", pins or {}, parts, explain, choices, ranges, trap)
            for family in families
        ]

    if exam:
        if any([names, traps, choices, ranges, explain, pins, parts, requests]):
            raise InputError(
                "a blueprint chooses the questions and their form: set only their number and difficulty"
            )
        requests = plan_mock(exam, catalogue, seed, count, difficulty)
    elif traps and not requests:
        requests = plan.aimed(list(map(asked, traps)), [difficulty] if difficulty else plan.LEVELS, seed)
    elif not requests:
        opening = () if names else [family.name for family in catalogue.from_folders] or plan.CORE
        requests = plan.mixed(asked(None), opening, seed)
    problems = tuple(draw_mixed(islice(cycle(requests), count), seed))
    pages = Layout(
        (exam.title if exam else DEFAULT_TITLE) if title is None else title,
        instructions=f"{counted(count, 'question')}. Choose one answer for each." if exam else "",
        paper=paper,
        z_table=z_table,
        tables=exam.tables if exam else (),
        templates=Path(templates) if templates else None,
        seed=seed,
        spacing=layout,
        minutes=round(exam.minutes * count / exam.questions) if exam else 0,
    )
    key_path, papers = _key_path(path), [Paper("", "", problems, large_print=large_print)]
    sheet, key = render_papers_and_keys(papers, pages, format, (path.stem, key_path.stem))
    notes = _save(path, sheet, key_path, key)
    return Worksheet(path, key_path, seed, problems, tuple(dict.fromkeys([*sheet.notes, *key.notes, *notes])))


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def _key_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-key")


def _free_path() -> Path:
    paths = (Path("worksheet.pdf" if number == 1 else f"worksheet-{number}.pdf") for number in counting(1))
    return next(path for path in paths if not (path.exists() or _key_path(path).exists()))


def _checked_format(path: Path) -> str:
    format = path.suffix.lower().removeprefix(".")
    if format not in FORMATS:
        suffixes = ", ".join(f".{known}" for known in FORMATS)
        raise InputError(f"cannot tell the format of {quoted(str(path))}: end its name with {suffixes}")
    return format


def _save(path: Path, sheet: Document, key_path: Path, key: Document) -> list[str]:
    """An edited worksheet or key is set aside with the rest of its set, which it would no longer match."""
    outputs = {path.name: sheet.content, key_path.name: key.content, **sheet.pictures, **key.pictures}
    folder = Folder(path.parent, cached_manifest(path))
    stale = [name for name in (*_pictures_of(path), *_pictures_of(key_path)) if name not in outputs]
    return folder.update(outputs, stale, [*outputs, *stale] if folder.edited(outputs, stale) else [])


def _pictures_of(document: Path) -> list[str]:
    """The figures that an earlier Markdown file of this name left."""
    folder = document.with_name(f"{document.stem}-figures")
    found = sorted(folder.glob("*.svg")) if document.suffix.lower() == ".md" else []
    return [f"{folder.name}/{picture.name}" for picture in found if picture.stem.isdigit()]
