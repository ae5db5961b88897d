"""The files that a record gives in each format."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, cycle
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from examsmith.files.folder import Folder
from examsmith.files.names import file_stems
from examsmith.model import Paper
from examsmith.quiz import zipgrade
from examsmith.quiz.options import DOCUMENT_FORMATS, PLATFORM_FILES, BuildOptions
from examsmith.quiz.record import Record, one_a_version, record_json
from examsmith.rendering.documents import FORMATS, Document, Layout, draft
from examsmith.rendering.documents.base import Format
from examsmith.sheets import FILE_NAMES as SHEET_FILES
from examsmith.workers import Work, side_by_side, worth_forking

if TYPE_CHECKING:
    from examsmith.lms.images import Drawn

# Apart, so that no key is picked up with the students' files.
_SPLIT_FOLDERS = ("student-papers", "student-keys")
_SUBFOLDERS = (*_SPLIT_FOLDERS, "papers-figures", "keys-figures")
_USUAL_NAMES = (
    *(f"{stem}.{suffix}" for stem in ("papers", "keys", "marking-key") for suffix in DOCUMENT_FORMATS),
    *PLATFORM_FILES.values(),
    *SHEET_FILES,
)
# Past this, formats take turns: the pieces of later ones would pile up in memory while one is packed.
_PROBLEMS_AT_ONCE = 4000


def earlier_outputs(folder: Folder) -> list[str]:
    return [*folder.existing(_USUAL_NAMES), *folder.written_in(*_SUBFOLDERS)]


class Outputs(Struct):
    # By their names in the folder.
    files: dict[str, bytes] = {}
    # What the instructor should be told about them.
    notes: list[str] = []
    # In pieces.
    record: list[bytes] = []


def render_outputs(
    record: Record, layout: Layout, options: BuildOptions, advance: Callable[[float], None]
) -> Outputs:
    layout, formats = replace(layout, key_letters=record.key_letters), list(dict.fromkeys(options.formats))
    drawn: Drawn = {}
    batches = [list(_works(format, record, layout, options.split, drawn)) for format in formats]
    batches.append([record_json(record).then(lambda pieces: Outputs(record=pieces))])
    problems = sum(len(paper.problems) for paper in record.papers)
    is_slow = any(FORMATS[format].is_slow for format in formats if format in FORMATS)
    whole = Outputs()
    for made in _made(batches, problems, is_slow):
        whole.files |= made.files
        whole.notes += made.notes
        whole.record += made.record
        advance(1 / sum(map(len, batches)))
    return replace(whole, notes=list(dict.fromkeys(whole.notes)))


def _made(batches: list[list[Work[Outputs]]], problems: int, is_slow: bool) -> Iterator[Outputs]:
    works = list(chain(*batches))
    if not (is_slow or worth_forking(problems)):
        return map(Work.done, works)
    if problems > _PROBLEMS_AT_ONCE:
        return chain.from_iterable(map(side_by_side, batches))
    return side_by_side(works)


def _works(
    format: str, record: Record, layout: Layout, split: bool, drawn: "Drawn"
) -> Iterator[Work[Outputs]]:
    if format in PLATFORM_FILES:
        name = PLATFORM_FILES[format]
        yield _platform_file(format, record, layout, drawn).then(lambda file: Outputs({name: file}))
    elif format == "sheets":
        from examsmith.sheets.printing import render_sheets

        shared, attached = not record.roster.students, record.remembered.attach_sheets
        yield Work.ready(Outputs(*render_sheets(record.papers, layout, shared=shared, attached=attached)))
    else:
        yield from map(_document, _class_drafts(record.papers, layout, format))
        own = _students_drafts(record.papers, layout, format) if split else ()
        yield from map(_document, own, cycle(f"{folder}/" for folder in _SPLIT_FOLDERS))


def _document(draft: Format, folder: str = "") -> Work[Outputs]:
    def made(document: Document) -> Outputs:
        return Outputs(document.files(folder), [] if folder else list(document.notes))

    return Work(draft.jobs(), draft.finished).then(made)


def _class_drafts(papers: Sequence[Paper], layout: Layout, format: str) -> list[Format]:
    # Where students share versions, each version has a worked key, and the marker's key says who has which.
    keyed = [Paper(p.version, "", p.problems) if p.version else p for p in one_a_version(papers)]
    if any(paper.version for paper in papers):
        keyed.sort(key=lambda paper: (len(paper.id), paper.id))
    drafts = [draft("paper", papers, layout, format, "papers"), draft("key", keyed, layout, format, "keys")]
    if len(papers) > 1:
        drafts.append(draft("marking-key", papers, layout, format, "marking-key"))
    return drafts


def _students_drafts(papers: Sequence[Paper], layout: Layout, format: str) -> Iterator[Format]:
    # A student may be handed their own key afterwards, and the seed would give away all the others.
    layout = replace(layout, seed="")
    for paper, stem in zip(papers, file_stems(papers).values(), strict=True):
        yield draft("paper", [paper], layout, format, stem)
        yield draft("key", [paper], layout, format, f"{stem}-key")


def _platform_file(platform: str, record: Record, layout: Layout, drawn: "Drawn") -> Work[bytes]:
    if platform == "zipgrade":
        return Work.ready(zipgrade.key_file(record.papers, record.key_letters))
    # A random draw would show the make-up papers at the main sitting.
    spares = set(record.spares)
    pool = one_a_version(paper for paper in record.papers if paper.id not in spares)
    if platform == "moodle":
        from examsmith.lms.moodle import moodle_export

        return moodle_export(layout, pool, drawn, record.imprecise_credit)
    if platform == "mbz":
        from examsmith.lms.moodle_backup import backup_export

        return backup_export(layout, pool, drawn, record.imprecise_credit)
    from examsmith.lms.canvas import canvas_export

    each = record.remembered.canvas_versions
    return canvas_export(layout, one_a_version(record.papers) if each else pool, drawn, each)
