"""Finding a student's id again after a spreadsheet has had it."""

import re
from collections.abc import Iterable

_WHOLE_NUMBER = re.compile(r"'?0*(\d+?)(?:[.,]0+)?")


def loose_id(text: str) -> str:
    """What survives of an id in a spreadsheet: no case, and for a number no leading zeros."""
    number = _WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else text.casefold()


class IdIndex:
    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = dict.fromkeys(ids)
        self._loose: dict[str, list[str]] = {}
        for known in self._ids:
            self._loose.setdefault(loose_id(known), []).append(known)

    def find(self, text: str) -> str | None:
        """The id that this text is, or the only one that it can have been."""
        if text in self._ids:
            return text
        found = self._loose.get(loose_id(text), [])
        return found[0] if len(found) == 1 else None
