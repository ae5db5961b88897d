"""From marks to answers. Whatever could mean two things is left to a person."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from examsmith.scanning.hand import Column, Hand, Inked
from examsmith.scanning.marks import Mark
from examsmith.sheets import UNREAD
from examsmith.sheets.store import FAINT, HIDDEN, RESCAN, WRITTEN, Reading

_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)(/-?(\d+\.?\d*|\.\d+))?")
# A fill under this share of the darkest in its answer may have been rubbed out.
_UNEVEN = 0.5
_EVEN = 0.62


class _Doubt(Exception):
    pass


def read_answers(slots: Sequence[Inked], hand: Hand) -> dict[str, Reading]:
    readings = {}
    for field, run in groupby(slots, lambda slot: slot.field):
        own = list(run)
        crops = tuple(slot.crop for slot in own)
        try:
            texts = [_text(slot, hand) for slot in own]
            readings[field.key] = Reading(_vector(texts) if field.kind == "vector" else texts[0], crops)
        except _Doubt as doubt:
            readings[field.key] = Reading(UNREAD, crops, str(doubt))
    return readings


def _text(slot: Inked, hand: Hand) -> str:
    if not slot.visible:
        raise _Doubt(HIDDEN)
    if hand.faded:
        raise _Doubt(RESCAN)
    if slot.circled:
        raise _Doubt("a circled option")
    chosen = [_chosen(column, slot.noes) for column in slot.columns]
    if slot.field.kind != "many" and any(len(column) > 1 for column in chosen):
        raise _Doubt("two marks" if slot.field.has_options else "two marks in a column")
    _check_alike([mark for column in chosen for mark in column.values()], hand)
    match slot.field.kind:
        case "written":
            if any(slot.written):
                raise _Doubt(WRITTEN)
            text = ""
        case "one":
            text = _letter(slot, chosen[0], hand)
        case "many":
            text = _letters(slot, chosen[0], hand)
        case _:
            text = _number(slot, ["".join(column) for column in chosen], hand)
    if not text and hand.loses_lines and slot.written and slot.field.kind != "id":
        raise _Doubt(RESCAN)
    return text


def _chosen(column: Column, noes: Column) -> Column:
    if any(mark.shape == "crossed" for mark in column.values()):
        raise _Doubt("a crossed-out mark")
    firm = {symbol: mark for symbol, mark in column.items() if mark.is_firm}
    for symbol, mark in column.items():
        beside = [noes[symbol]] if symbol in noes and noes[symbol].is_firm else firm.values()
        if not mark.is_firm and not _is_rubbed_out(mark, beside):
            raise _Doubt("a faint mark beside a firm one" if firm else FAINT)
    return firm


def _is_rubbed_out(mark: Mark, beside: Iterable[Mark]) -> bool:
    return {mark.is_rubbed_out_beside(firm) for firm in beside} == {True}


def _check_alike(marks: list[Mark], hand: Hand) -> None:
    fills = [mark.tone for mark in marks if mark.shape == "filled"]
    if len(fills) < len(marks) and not hand.ticks:
        raise _Doubt("a tick or stroke among filled bubbles")
    if any(tone > hand.darkest for tone in fills):
        raise _Doubt("a filled bubble among ticks")
    if fills and min(fills) < _UNEVEN * max(fills):
        raise _Doubt(FAINT)


def _letter(slot: Inked, chosen: Column, hand: Hand) -> str:
    if not chosen and any(slot.written):
        raise _Doubt("writing beside an empty row")
    if slot.struck and hand.may_lose_lines and not hand.ticks:
        raise _Doubt(RESCAN)
    if chosen:
        _check_not_withdrawn(sum(slot.written), hand.writes_letters, hand, "a mark with no letter beside it")
    return "".join(chosen)


def _letters(slot: Inked, chosen: Column, hand: Hand) -> str:
    """With its "no" bubbles a row has one mark for each letter, so a mark that a scan adds or loses shows."""
    for letter, mark in chosen.items():
        if letter in slot.noes and not slot.noes[letter].is_rubbed_out_beside(mark):
            raise _Doubt("both a letter and its “no”")
    noes = {letter: mark for letter, mark in slot.noes.items() if mark.is_firm}
    if noes and not chosen:
        raise _Doubt("no letter is chosen")
    must_be_whole = hand.exposure == "dark" or hand.loses_lines or (hand.exposure == "pale" and noes)
    if chosen and must_be_whole and len(chosen) + len(noes) < slot.field.size:
        raise _Doubt(RESCAN)
    # Nothing else would catch a poor erasure.
    peaks = [mark.peak for mark in chosen.values()]
    if peaks and min(peaks) < _EVEN * max(peaks):
        raise _Doubt(FAINT)
    return ", ".join(chosen)


def _number(slot: Inked, symbols: list[str], hand: Hand) -> str:
    text = "".join(symbols)
    if not all(symbols[: len(text)]):
        raise _Doubt("a gap in the number")
    if any(slot.written[len(text) :]):
        raise _Doubt("writing above an empty column" if text else "writing above an empty grid")
    if text and not _NUMBER.fullmatch(text):
        raise _Doubt("marks that do not make a number")
    if text[-1:].isdigit():
        _check_not_withdrawn(
            slot.written[len(text) - 1], hand.writes_digits, hand, "a last digit with no writing above it"
        )
    return text


def _check_not_withdrawn(writing: float, is_habit: bool, hand: Hand, unwritten: str) -> None:
    """In black and white, a letter or a last digit that was rubbed out can be solid. Its writing tells."""
    if hand.exposure == "dark" and writing <= hand.erased_writing:
        raise _Doubt(RESCAN)
    if hand.exposure != "grey" and is_habit and not writing:
        raise _Doubt(unwritten)


def _vector(entries: list[str]) -> str:
    given = [entry for entry in entries if entry]
    if not all(entries[: len(given)]):
        raise _Doubt("a gap in the list")
    return f"({', '.join(given)})" if given else ""
