"""The files that a record gives in each format."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from examsmith.files.folder import Folder
from examsmith.files.names import file_stems
from examsmith.model import Paper
from examsmith.quiz import zipgrade
from examsmith.quiz.options import DOCUMENT_FORMATS, PLATFORM_FILES, BuildOptions
from examsmith.quiz.record import Record, one_a_version
from examsmith.rendering.documents import Document, Layout, draft, render_all
from examsmith.rendering.documents.base import Format
from examsmith.sheets import FILE_NAMES as SHEET_FILES
from examsmith.workers import worth_forking

# Apart, so that no key is picked up with the students' files.
_SPLIT_FOLDERS = ("student-papers", "student-keys")
_SUBFOLDERS = (*_SPLIT_FOLDERS, "papers-figures", "keys-figures")
_USUAL_NAMES = (
    *(f"{stem}.{suffix}" for stem in ("papers", "keys", "marking-key") for suffix in DOCUMENT_FORMATS),
    *PLATFORM_FILES.values(),
    *SHEET_FILES,
)


def earlier_outputs(folder: Folder) -> list[str]:
    return [*folder.existing(_USUAL_NAMES), *folder.written_in(*_SUBFOLDERS)]


def render_outputs(
    record: Record, layout: Layout, options: BuildOptions, advance: Callable[[float], None]
) -> tuple[dict[str, bytes], list[str]]:
    """Each file by its name in the folder, and what the instructor should be told about them."""
    papers, layout = record.papers, replace(layout, key_letters=record.key_letters)
    formats = list(dict.fromkeys(options.formats))
    files: dict[str, bytes] = {}
    notes: list[str] = []
    for format in formats:
        share = 1 / len(formats)
        if format in PLATFORM_FILES:
            files[PLATFORM_FILES[format]] = _platform_file(format, record, layout)
        elif format == "sheets":
            from examsmith.sheets.printing import render_sheets

            shared, attached = not record.roster.students, record.remembered.attach_sheets
            sheets, said = render_sheets(record.papers, layout, shared=shared, attached=attached)
            files |= sheets
            notes += said
        else:
            drafts = _class_drafts(papers, layout, format)
            folders = [""] * len(drafts)
            if options.split:
                drafts += _students_drafts(papers, layout, format)
                folders += [f"{folder}/" for folder in _SPLIT_FOLDERS] * len(papers)
            share /= len(drafts) + 1
            for folder, document in zip(folders, _rendered(drafts), strict=True):
                files |= document.files(folder)
                notes += () if folder else document.notes
                advance(share)
        advance(share)
    return files, list(dict.fromkeys(notes))


def _rendered(drafts: Sequence[Format]) -> Iterator[Document]:
    problems = sum(len(paper.problems) for paper in drafts[0].papers)
    return render_all(drafts, share_out=drafts[0].is_slow or worth_forking(problems))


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


def _platform_file(platform: str, record: Record, layout: Layout) -> bytes:
    if platform == "zipgrade":
        return zipgrade.key_file(record.papers, record.key_letters)
    # A random draw would show the make-up papers at the main sitting.
    spares = set(record.spares)
    pool = one_a_version(paper for paper in record.papers if paper.id not in spares)
    if platform == "moodle":
        from examsmith.lms.moodle import moodle_xml

        return moodle_xml(layout, pool, record.imprecise_credit)
    if platform == "mbz":
        from examsmith.lms.moodle_backup import moodle_backup

        return moodle_backup(layout, pool, record.imprecise_credit)
    from examsmith.lms.canvas import canvas_zip

    each = record.remembered.canvas_versions
    return canvas_zip(layout, one_a_version(record.papers) if each else pool, each)
