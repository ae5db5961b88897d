"""What `scan` has read in a quiz's folder: each sheet's answers, and its picture."""

import io
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from examsmith.errors import InputError
from examsmith.files.stored import stored_json
from examsmith.lms.tags import problem_code
from examsmith.model import Paper
from examsmith.model.problem import Picture
from examsmith.sheets import UNREAD

if TYPE_CHECKING:
    from PIL import Image

SCANS_NAME = "scans"
READINGS_NAME = "readings.json"
# Doubts that a better scan of the same sheet can settle.
FAINT, HIDDEN = "a faint mark", "part of it is hidden or out of place"
RESCAN = "too pale or too dark in this scan: scan the sheet again, in grey"
OUTDATED = "its problem has changed since this sheet was printed"
TWO_SHEETS, WRITTEN = "two sheets disagree", "a written answer"
# With a count, it follows the id of a row if another sheet has that id.
STAND_IN = "-sheet-"
# In pixels: half a sheet.
_WIDEST_SIDE_BY_SIDE = 500

# Left, top, right and bottom, in the pixels of a sheet's picture.
Crop = tuple[int, int, int, int]


class Reading(Struct, frozen=True, omit_defaults=True):
    text: str
    # One, or one for each entry of a vector.
    crops: tuple[Crop, ...]
    # Why the text is `?`.
    doubt: str = ""
    # The code of the problem as it was when this was read.
    problem: str = ""
    # Tells different written answers under one code apart. The first that was scanned has none.
    writing: str = ""

    @property
    def plainly(self) -> str | None:
        """The same for every scan of one answer. None if this scan leaves it in doubt."""
        return f"{UNREAD}{self.writing}" if self.doubt == WRITTEN else None if self.doubt else self.text


class Sheet(Struct, frozen=True):
    """One scan of one side."""

    # The `id` of its row in scanned.csv.
    student: str
    paper: str
    # The stamp of the paper's questions when it was printed.
    questions: str
    side: int
    # The file and page.
    source: str
    # In the scans folder.
    picture: Annotated[str, Meta(pattern=r"^[0-9a-f]+\.jpg$")]
    # By PROBLEM.PART.
    readings: dict[str, Reading]
    # On a paper that many share: the student left their id out, or it could not be read.
    nameless: bool = False
    # Parts whose cell a person had filled when this came in. No later scan changes them.
    corrected: tuple[str, ...] = ()
    # How often its paper had passed to another student when it was scanned.
    reassigned: int = 0

    @property
    def number(self) -> str:
        """The id that the sheet itself gives, if any."""
        return "" if self.nameless else self.student.partition(STAND_IN)[0]


class _Stored(Struct):
    format: Literal[1]
    sheets: list[Sheet]


def read_sheets(folder: Path, reassigned: Mapping[str, int]) -> list[Sheet]:
    """Without those of students whose paper has since passed to another, as the record counts it."""
    path = folder / SCANS_NAME / READINGS_NAME
    if not path.exists():
        return []
    with stored_json(path, 1, "Delete it, and scan the sheets again.") as data:
        sheets = msgspec.json.decode(data, type=_Stored).sheets
    return [sheet for sheet in sheets if sheet.reassigned == reassigned.get(sheet.paper, 0)]


def sheets_json(sheets: list[Sheet]) -> bytes:
    return msgspec.json.encode(_Stored(1, sheets))


def counting(sheets: Sequence[Sheet], key: str, problem: str) -> list[tuple[Sheet, Reading]]:
    """The readings of one answer to the problem with this code.

    After a redraw a student may have two sheets, and need not copy their other answers onto the new one.
    """
    found = [(s, r) for s in sheets if (r := s.readings.get(key)) and r.problem == problem]
    found = [(s, r) for s, r in found if r.doubt != OUTDATED] or found
    answered = {sheet.questions for sheet, reading in found if reading.text}
    return [(s, r) for s, r in found if s.questions in answered] or found


def agreed(readings: Sequence[Reading]) -> tuple[str, str]:
    """The text and the doubt, from every scan of one answer."""
    if _differ(readings):
        return UNREAD, TWO_SHEETS
    firm = {reading.text for reading in readings if not reading.doubt}
    if any(reading.doubt == WRITTEN for reading in readings):
        return UNREAD, WRITTEN
    settled = (HIDDEN, RESCAN, FAINT) if any(firm) else (HIDDEN, RESCAN) if firm else ()
    doubts = [reading.doubt for reading in readings if reading.doubt and reading.doubt not in settled]
    return (UNREAD, doubts[0]) if doubts else (firm.pop(), "")


def _differ(readings: Iterable[Reading]) -> bool:
    return len({reading.plainly for reading in readings} - {None}) > 1


def disagreements(one: Sheet, other: Sheet) -> list[str]:
    """The parts that both have, and that are plainly answered differently."""
    return [
        key
        for key, mine in one.readings.items()
        if _differ(reading for _, reading in counting([one, other], key, mine.problem))
    ]


class Seen(Struct, frozen=True):
    """One answer on a student's sheet."""

    text: str
    doubt: str
    places: tuple[tuple[Path, Crop], ...]
    # Two different sheets have this student's code, so one may be somebody else's. Not for their feedback.
    disputed: bool = False

    def picture(self) -> Picture:
        """That answer alone. A vector's grids, or two sheets that disagree, go side by side if narrow."""
        from PIL import Image

        crops = [_opened(path).crop(crop) for path, crop in self.places]
        wide, high = max(crop.width for crop in crops), max(crop.height for crop in crops)
        across, down = (wide, 0) if wide < _WIDEST_SIDE_BY_SIDE else (0, high)
        whole = Image.new("L", (wide + across * (len(crops) - 1), high + down * (len(crops) - 1)), 255)
        for at, crop in enumerate(crops):
            whole.paste(crop, (at * across, at * down))
        data = io.BytesIO()
        whole.save(data, "JPEG", quality=60)
        return Picture("jpeg", whole.width, whole.height, data.getvalue())


@lru_cache(maxsize=4)
def _opened(path: Path) -> "Image.Image":
    """A picture is named for its content, so this is never stale."""
    from PIL import Image

    try:
        with Image.open(path) as picture:
            return picture.convert("L")
    except OSError as error:
        raise InputError(f"{path} is damaged. Delete it, and scan that sheet again.") from error


class Scans:
    """The answers that were read in a quiz's folder, which may be none."""

    def __init__(self, folder: Path, reassigned: Mapping[str, int]) -> None:
        self._folder = folder / SCANS_NAME
        self._sheets: dict[tuple[str, str], list[Sheet]] = {}
        for sheet in read_sheets(folder, reassigned):
            self._sheets.setdefault((sheet.student, sheet.paper), []).append(sheet)
        self._unpadded = {(student.lstrip("0"), paper): student for student, paper in self._sheets}

    @property
    def students(self) -> set[str]:
        return {student for student, _ in self._sheets}

    @property
    def papers(self) -> set[str]:
        return {paper for _, paper in self._sheets}

    def __bool__(self) -> bool:
        return bool(self._sheets)

    def filed(self, student: str, paper: str) -> str:
        """The id that their sheet has here, if any, with the zeros that a spreadsheet drops."""
        is_here = (student, paper) in self._sheets
        return student if is_here else self._unpadded.get((student.lstrip("0"), paper), "")

    def sheets(self, student: str, paper: str) -> list[Sheet]:
        return self._sheets.get((student, paper), [])

    def answer(self, student: str, paper: Paper, key: str) -> Seen | None:
        """None if this part was not scanned, its problem has since changed, or its picture is gone."""
        if not (sheets := self.sheets(student, paper.id)):
            return None
        stamps = [problem_code(problem) for problem in paper.problems if key.startswith(f"{problem.id}.")]
        found = [
            (self._folder / sheet.picture, reading)
            for stamp in stamps
            for sheet, reading in counting(sheets, key, stamp)
        ]
        if not found:
            return None
        text, doubt = agreed([reading for _, reading in found])
        # One picture for each different reading that counts.
        found = [(path, r) for path, r in found if r.doubt == doubt == WRITTEN] or found
        shown = {(r.text, r.writing): (p, r) for p, r in found if (doubt or r.text == text) and p.exists()}
        places = tuple((path, crop) for path, reading in shown.values() for crop in reading.crops)
        disputed = any(disagreements(*pair) for pair in combinations(sheets, 2))
        return Seen(text, doubt, places, disputed) if places else None
