"""Knowing a student again, after a spreadsheet has had the id or someone has corrected the name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from examsmith.model import Paper
from examsmith.quiz.record import Roster

# What a spreadsheet makes of a long number: 1.23457E+11.
ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"'?0*(\d+?)(?:[.,]0+)?")


def loose_id(text: str) -> str:
    """What survives of an id in a spreadsheet: no case, and for a number no leading zeros."""
    # Brightspace puts # before each id.
    text = text.removeprefix("#")
    number = _WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else text.casefold()


@lru_cache(maxsize=32_768)
def name_words(name: str) -> tuple[str, ...]:
    """Given name first, with no case, accents or punctuation."""
    ordered = unicodedata.normalize("NFKD", " ".join(reversed(name.casefold().split(",", 1))))
    bare = "".join(c for c in ordered if c not in "'’" and not unicodedata.combining(c))
    return tuple(re.findall(r"\w+", bare))


def name_key(name: str) -> frozenset[tuple[str, int]]:
    """The same for "O'Brien, Ada", "O'Brien Ada" and "Ada O’Brien"."""
    return frozenset(Counter(name_words(name)).items())


def same_person(old: str, new: str) -> bool:
    """Whether the new name is the old one corrected. Another given name may be a sibling's, so is not."""
    before, after = name_words(old), name_words(new)
    if not (before and after) or set(before) == set(after):
        return True
    if before[0] != after[0]:
        return False
    fewer, more = sorted((set(before), set(after)), key=len)
    return (len(fewer) > 1 and fewer < more) or _likeness(before[1:], after[1:]) >= 0.75


def may_be_same_person(old: str, new: str) -> bool:
    before, after = name_words(old), name_words(new)
    return any(len(word) > 1 and word in after for word in before) or _likeness(before, after) >= 0.75


def ids_beside_name(typed: str) -> list[tuple[str, str]]:
    """Each word that may be an id or an address in a name such as "Bo Lind (012)", with the other words."""
    words = re.findall(r"[^\s(),;:\[\]<>]+", typed)
    return [(word, " ".join(w for w in words if w != word)) for word in words if re.search(r"[\d@]", word)]


def _likeness(old: Iterable[str], new: Iterable[str]) -> float:
    return SequenceMatcher(None, "".join(old), "".join(new)).ratio()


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


def papers_by_clue(papers: Iterable[Paper], roster: Roster) -> dict[object, list[str]]:
    """Ids of papers, by the `loose_id` of each id, login and email address, `name_words` and `name_key`."""
    found: dict[object, list[str]] = {}
    for paper in papers:
        ids = map(loose_id, (paper.id, *roster.aliases(paper.id).values()))
        for clue in filter(None, {name_words(paper.name), name_key(paper.name), *ids}):
            found.setdefault(clue, []).append(paper.id)
    return found


def borrower(typed: str, owners: Mapping[object, Sequence[str]]) -> str | None:
    """The own paper of the student whom a spare's typed name means. `owners` is from `papers_by_clue`."""

    def with_id(text: str) -> Sequence[str]:
        found = owners.get(loose_id(text), ())
        return [text] if text in found else found

    by_word = (with_id(word) for word, _ in ids_beside_name(typed))
    matches = (with_id(typed), owners.get(name_key(typed), ()), *by_word)
    return next((found[0] for found in matches if len(found) == 1), None)
