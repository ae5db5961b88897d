"""Writing a worksheet and its key."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, zip_longest
from pathlib import Path
from typing import Any

from examsmith.authoring.draw import Stream
from examsmith.engine import Catalogue, NoVariant, Request, draw, draw_mixed, fresh_seed
from examsmith.errors import InputError, quoted, unknown
from examsmith.files.folder import Folder, cached_manifest
from examsmith.model import PAPER_SIZES, Difficulty, Paper, PaperSize, Problem
from examsmith.rendering.documents import FORMATS, Document, Layout, render_papers_and_keys

MAX_PROBLEMS = 200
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
    output: str | os.PathLike[str] = "worksheet.pdf",
    names: Sequence[str] = (),
    *,
    count: int = 8,
    seed: str | int | None = None,
    difficulty: Difficulty = "medium",
    trap: str | None = None,
    choices: int | None = None,
    ranges: bool = False,
    explain: bool = False,
    pins: Mapping[str, Any] | None = None,
    parts: Sequence[str] = (),
    title: str = DEFAULT_TITLE,
    paper: PaperSize = "letter",
    z_table: bool = False,
    templates: str | os.PathLike[str] | None = None,
    catalogue: Catalogue | None = None,
    requests: Sequence[Request] = (),
) -> Worksheet:
    """Write `count` problems to `output`, in the format of its suffix, and their key beside it as STEM-key.

    `names` are families and topics; with none, all are mixed. `pins` and `parts` need a single family.
    `requests`, taken in turn, replace the names and every option that picks a problem.
    """
    path = Path(output)
    format = path.suffix.lower().removeprefix(".")
    if format not in FORMATS:
        suffixes = ", ".join(f".{known}" for known in FORMATS)
        raise InputError(f"cannot tell the format of {quoted(str(path))}: end its name with {suffixes}")
    if not 1 <= count <= MAX_PROBLEMS:
        raise InputError(f"a worksheet holds from 1 to {MAX_PROBLEMS} problems, not {count}")
    if paper not in PAPER_SIZES:
        raise unknown("paper size", paper, PAPER_SIZES)
    seed = fresh_seed() if seed is None else str(seed)
    if not requests:
        families = (catalogue or Catalogue()).select([names] if isinstance(names, str) else names, trap)
        if (pins or parts) and len(families) > 1:
            raise InputError("--set and --parts belong to one family: name exactly one")
        each = [
            Request(family, difficulty, pins or {}, parts, explain, choices, ranges, trap)
            for family in families
        ]
        requests = list(islice(_spread(_drawable(each, seed) if trap else each, seed), count))
    problems = tuple(draw_mixed(islice(cycle(requests), count), seed))
    layout = Layout(
        title, paper=paper, z_table=z_table, templates=Path(templates) if templates else None, seed=seed
    )
    sheet, key = render_papers_and_keys(
        [Paper("", "", problems)], layout, format, (path.stem, f"{path.stem}-key")
    )
    key_path = path.with_stem(f"{path.stem}-key")
    notes = _save(path, sheet, key_path, key)
    return Worksheet(path, key_path, seed, problems, tuple(dict.fromkeys([*sheet.notes, *key.notes, *notes])))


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


def _drawable(requests: list[Request], seed: str) -> list[Request]:
    """A family may test a trap at only some difficulties. Leave those out, unless none would remain."""
    drawable, refusals = [], []
    for request in requests:
        try:
            draw(request, seed)
            drawable.append(request)
        except NoVariant as refusal:
            refusals.append(refusal)
    if not drawable:
        raise refusals[0]
    return drawable


def _spread(requests: list[Request], seed: str) -> Iterator[Request]:
    """Without end: topics take turns, and no family comes again until every one has come."""
    stream = Stream(f"{seed}\0worksheet")
    topics: dict[str, list[Request]] = {}
    for request in stream.shuffled(requests):
        topics.setdefault(request.family.topic, []).append(request)
    rounds = zip_longest(*stream.shuffled(topics.values()))
    return cycle([request for turn in rounds for request in turn if request])
