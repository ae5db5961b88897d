"""Scanning a pile into a quiz's folder."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from examsmith.errors import InputError, quoted
from examsmith.files.locking import JOURNAL_NAME, locked
from examsmith.files.writing import Content, write_files
from examsmith.notices import Notice
from examsmith.phrases import some
from examsmith.quiz.record import Record, read_record
from examsmith.scanning.identifying import Page, PageReader
from examsmith.scanning.pages import ScanFile, open_scans
from examsmith.scanning.pile import Answers, Owner, Pile
from examsmith.scanning.table import ScannedTable
from examsmith.scanning.threads import made
from examsmith.sheets import SCANNED_NAME, UNREAD
from examsmith.sheets.store import READINGS_NAME, SCANS_NAME, Sheet, read_sheets, sheets_json

# Told the pages that are done, and how many there are.
Progress = Callable[[int, int], None]


class Waiting(Struct, frozen=True):
    """A cell of scanned.csv that holds `?`."""

    student: str
    paper: str
    part: str
    doubt: str
    # The sheet's picture.
    picture: Path


class Scanned(Struct, frozen=True):
    pages: int
    blank: int
    # Sides of this quiz's sheets that were read, and how many of those had been read before.
    sheets: int
    repeats: int
    # From earlier scans too.
    waiting: list[Waiting]
    notices: list[Notice]
    table: Path


def scan(
    folder: Path | str, files: Sequence[Path | str], progress: Progress = lambda done, total: None
) -> Scanned:
    """Add the sheets in these files to the folder's scanned.csv, or raise InputError and change nothing."""
    folder = Path(folder)
    with locked(folder):
        record = read_record(folder)
        # Refuse now what would be refused after the last page.
        read_sheets(folder, record.reassigned)
        ScannedTable(folder / SCANNED_NAME, record, [])
    opened = [open_scans(Path(file)) for file in files]
    total, blank, sheets, notices = sum(file.pages for file in opened), 0, [], []
    with tempfile.TemporaryDirectory(prefix="examsmith-", ignore_cleanup_errors=True) as pictures:
        progress(0, total)
        reader = PageReader(record, Path(pictures), sorted(folder.glob("replaced-*")))
        for done, page in enumerate(made(_page_jobs(opened, reader)), 1):
            blank += not (page.sheets or page.notices)
            sheets += page.sheets
            notices += page.notices
            progress(done, total)
        notices = _gathered(notices)
        if not sheets:
            causes = "".join(f"\n  - {notice.text}" for notice in notices[:20])
            names = some([str(file) for file in files])
            raise InputError(f"no answer sheet of the quiz in {folder} could be read in {names}.{causes}")
        with locked(folder):
            if read_record(folder).papers != record.papers:
                raise InputError(f"{folder} was built again during the scan. Scan again.")
            pile, waiting = _file(folder, record, sheets, Path(pictures))
    notices += pile.notices
    return Scanned(total, blank, len(sheets), pile.repeats, waiting, notices, folder / SCANNED_NAME)


def _page_jobs(files: list[ScanFile], reader: PageReader) -> Iterator[Callable[[], Page]]:
    for file in files:
        for index, load in enumerate(file.loaders()):
            yield partial(reader.read, load, file.place(index))


def _gathered(notices: list[Notice]) -> list[Notice]:
    """With one notice for all the pages that have no code, since a pile may hold every question paper."""
    others = [notice for notice in notices if notice.kind != "no-code"]
    pages: dict[str, list[str]] = {}
    for notice in notices:
        if notice.kind == "no-code":
            file, _, page = notice.text.rpartition(", page ")
            pages.setdefault(file or page, []).extend([page] if file else [])
    places = [
        f"{file}, page{'s' * (len(own) > 1)} {', '.join(own)}" if own else file for file, own in pages.items()
    ]
    message = f"Not an answer sheet, or its codes cannot be read: {'; '.join(places)}."
    return others + [Notice("no-code", message)] * bool(places)


def _file(folder: Path, record: Record, sheets: list[Sheet], pictures: Path) -> tuple[Pile, list[Waiting]]:
    store, earlier = folder / SCANS_NAME, read_sheets(folder, record.reassigned)
    pile = Pile(record, earlier)
    before = pile.answers()
    arrived = pile.add(
        [replace(s, reassigned=record.reassigned.get(s.paper, 0)) for s in sheets],
        lambda name: pictures / name if (pictures / name).exists() else store / name,
    )
    table = ScannedTable(folder / SCANNED_NAME, record, [student for student, _ in pile.sheets])
    waiting, shared = [], {owner for owner, own in pile.sheets.items() if pile.is_shared(own[0])}
    for owner, answers in pile.answers().items():
        # A row that has gone is restored, but on a shared paper it has probably been given its right id.
        lost = owner in arrived and owner not in table.rows and owner not in shared
        _fill(table, pile, owner, {} if table.is_new or lost else before.get(owner, {}), answers)
        if (table.is_new or owner not in before) and owner in shared:
            table.tie(owner, pile.sheets[owner][0].number)
        for key, (_, doubt) in answers.items():
            if table.cell(owner, key) == UNREAD:
                picture = [sheet.picture for sheet in pile.sheets[owner] if key in sheet.readings][-1]
                waiting.append(Waiting(*owner, key, doubt, store / picture))
    kept = {sheet.picture for sheet in pile.all()}
    files: dict[Path, Content] = {
        store / new.name: _later(new) for new in pictures.iterdir() if new.name in kept
    }
    files |= {store / READINGS_NAME: sheets_json(pile.all()), folder / SCANNED_NAME: table.content()}
    unused = {store / sheet.picture for sheet in earlier if sheet.picture not in kept}
    # Readings that were stored without the table would be taken for cells that a person had emptied.
    write_files(files, list(filter(Path.exists, unused)), folder / JOURNAL_NAME)
    spares = {owner[1]: table.cell(owner, "name") for owner in pile.sheets if owner[1] in record.spares}
    pile.notices += pile.missing(spares, {owner: table.cell(owner, "id") for owner in shared})
    return pile, waiting


def _fill(table: ScannedTable, pile: Pile, owner: Owner, before: Answers, now: Answers) -> None:
    """Writes each answer whose reading has changed, where the cell still holds the last reading."""
    sheets = pile.sheets[owner]
    corrected = {key for sheet in sheets for key in sheet.corrected if key in before}
    for key, (text, _) in now.items():
        last, cell = before[key][0] if key in before else None, table.cell(owner, key)
        if text == last:
            continue
        if key not in corrected and (cell == (last or "") or cell == UNREAD):
            table.put(owner, key, text)
            continue
        corrected.add(key)
        if text not in (cell, UNREAD):
            typed, read = quoted(cell), quoted(text)
            message = f"{pile.label(owner)}, {key}: kept the typed {typed}, where this scan reads {read}."
            pile.notices.append(Notice("correction-kept", message))
    sheets[-1] = replace(sheets[-1], corrected=tuple(sorted(corrected)))


def _later(path: Path) -> Iterator[bytes]:
    """Read only when it is written."""
    yield path.read_bytes()
