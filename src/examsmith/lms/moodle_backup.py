"""A Moodle activity backup: a quiz that is ready to sit, with its questions in a bank of its own."""

import gzip
import hashlib
import io
import tarfile
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from pathlib import PurePosixPath
from typing import NamedTuple

from examsmith.lms.images import Drawn, Images
from examsmith.lms.markup import short, xml
from examsmith.lms.moodle_questions import Category, Question, categories, moodle_name, reference_page
from examsmith.lms.reference import Reference
from examsmith.model import Paper
from examsmith.rendering.documents.layout import Layout
from examsmith.workers import Work

_ACTIVITY = "activities/quiz_1"
# Files that a restore looks for, and the element that each holds nothing in.
_EMPTY = {
    "roles.xml": "roles_definition",
    "groups.xml": "groups",
    "scales.xml": "scales_definition",
    "outcomes.xml": "outcomes_definition",
    f"{_ACTIVITY}/roles.xml": "roles",
    f"{_ACTIVITY}/grade_history.xml": "grade_history",
}


class _File(NamedTuple):
    """One field's use of an image. The archive holds each image once, under its SHA-1."""

    component: str
    area: str
    item: int
    name: str
    digest: str
    size: int


def backup_export(
    layout: Layout, papers: Sequence[Paper], drawn: Drawn, imprecise_credit: float = 0.5
) -> Work[bytes]:
    images = Images("@@PLUGINFILE@@", papers, layout.pictures, drawn)
    reference = Reference(layout, papers, images)
    slots = [reference_page(reference)] * bool(reference.whole)
    slots += categories(papers, images, reference, imprecise_credit)

    def packed(made: Iterator[list[Question]]) -> bytes:
        # Each slot takes its questions only when the template reaches it, while later ones are being made.
        filled = [slot._replace(questions=chain.from_iterable(islice(made, 1))) for slot in slots]
        return _archive(_entries(layout, filled, images, reference))

    return Work([partial(list, slot.questions) for slot in slots], packed)


def _entries(layout: Layout, slots: list[Category], images: Images, reference: Reference) -> dict[str, bytes]:
    files: list[_File] = []
    digests: dict[str, str] = {}

    def field(html: str, area: str, item: int, component: str = "question") -> str:
        """The field's text, once its images are noted."""
        for name in images.shown_in(html):
            if name not in digests:
                digests[name] = hashlib.sha1(images.files[name], usedforsecurity=False).hexdigest()
            files.append(_File(component, area, item, name, digests[name], len(images.files[name])))
        # A restore takes $@...@$ for a link.
        return html.replace("$@", "$&#64;")

    values = {
        "title": moodle_name(short(layout.title)).replace("$@", "$ @") or "Quiz",
        "intro": field(reference.opening, "intro", 0, "mod_quiz"),
        "minutes": layout.minutes,
        "slots": slots,
        "points": sum(slot.points for slot in slots),
        "files": files,
        "field": field,
        "new_id": count(1).__next__,
    }
    # The questions go first, since writing them finds their files.
    entries = {
        path: xml(f"backup/{PurePosixPath(path).stem}", **values)
        for path in (
            *(f"{name}.xml" for name in ("questions", "files", "moodle_backup")),
            *(f"{_ACTIVITY}/{name}.xml" for name in ("module", "quiz", "grades", "inforef")),
        )
    }
    entries |= {path: xml("backup/empty", root=root) for path, root in _EMPTY.items()}
    entries |= {f"files/{digest[:2]}/{digest}": images.files[name] for name, digest in digests.items()}
    return entries


def _archive(entries: dict[str, bytes]) -> bytes:
    """With no dates, so that the same papers give the same bytes."""
    output = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=output, mode="wb", compresslevel=3, mtime=0) as packed,
        tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive,
    ):
        for path, content in entries.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return output.getvalue()
