"""The row of a sheet on which a student gives their own id, and may have given another's or none."""

from collections.abc import Mapping, Sequence

from examsmith.notices import Notice
from examsmith.sheets.store import STAND_IN, Sheet, disagreements

_PUT_THE_ID = "Its row's id is {}: put the student's there."


def _differ(sheets: Sequence[Sheet]) -> bool:
    by_side = {sheet.side: sheet for sheet in sheets}
    return any(disagreements(sheet, by_side[sheet.side]) for sheet in sheets)


class Filing:
    """For one scan. `filed` has the sheets by row, and gains each one before the next is asked about."""

    def __init__(self, filed: Mapping[tuple[str, str], list[Sheet]], arriving: Sequence[Sheet]) -> None:
        self._filed = filed
        self._arriving: dict[tuple[str, str], list[Sheet]] = {}
        for sheet in arriving:
            self._arriving.setdefault((sheet.number, sheet.paper), []).append(sheet)
        known = (sheet for own in (*filed.values(), arriving) for sheet in own)
        self._numbered = {(sheet.number, sheet.paper, sheet.side) for sheet in known if sheet.number}
        # By student number and paper: the row that this scan has started beside an earlier one.
        self._started: dict[tuple[str, str], str] = {}
        self.notices: list[Notice] = []

    def row(self, sheet: Sheet) -> str:
        """Its number, or with none its paper's id, unless another student's sheet may have that."""
        code, claim = (sheet.number, sheet.paper), sheet.number or sheet.paper
        rows, name = {}, claim
        while own := self._filed.get((name, sheet.paper)):
            rows[name] = own
            name = f"{claim}{STAND_IN}{len(rows) + 1}"
        for student, own in rows.items():
            alike = [s for s in own if (s.number, s.side) == (sheet.number, sheet.side)]
            if alike and not any(disagreements(other, sheet) for other in alike):
                return student
        if code in self._started:
            return self._started[code]
        earlier = [s for own in rows.values() for s in own if s.number == sheet.number]
        arriving, holding = self._arriving[code], rows.get(claim, [])
        # Two sides with no number are one sheet's, unless either may be a side that another student lacks.
        wanted = sheet.nameless and holding and self._lacking(sheet.paper, [sheet, *holding])
        if not (wanted or _differ(earlier + arriving)) and all(s.number == sheet.number for s in holding):
            # A class in which everyone has a version of their own need give no student numbers.
            if sheet.nameless and not holding and self._numbered:
                text = f"{sheet.source} has no student number that can be read."
                self.notices.append(Notice("no-id", f"{text} {_PUT_THE_ID.format(claim)}"))
            return claim
        if sheet.number and not _differ(arriving):
            self._started[code] = name
        self.notices.append(_one_of_several(sheet, name))
        return name

    def _lacking(self, paper: str, sides: Sequence[Sheet]) -> bool:
        numbers = {number for number, own, _ in self._numbered if own == paper}
        return any((number, paper, one.side) not in self._numbered for number in numbers for one in sides)


def _one_of_several(sheet: Sheet, row: str) -> Notice:
    text = f"{sheet.source} is one of several different sheets with the code of paper {sheet.paper}"
    if sheet.number:
        return Notice("two-sheets", f"{text} and the student number {sheet.number}. Check its row's id.")
    return Notice("no-id", f"{text}, and has no student number that can be read. {_PUT_THE_ID.format(row)}")
