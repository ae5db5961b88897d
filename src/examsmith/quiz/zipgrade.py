"""ZipGrade bubble sheets: a key letter for each paper, a number for each part, and the key file."""

import string
from collections.abc import Mapping, Sequence

from examsmith.errors import InputError
from examsmith.files.tables import csv_bytes
from examsmith.model import Paper
from examsmith.notices import Notice, Refused
from examsmith.quiz.options import HANDED_OUT
from examsmith.quiz.record import Record, holder, one_a_version, part_columns

# ZipGrade names a key by one case-sensitive character.
KEY_LETTERS = string.ascii_uppercase + string.ascii_lowercase
MOST_QUESTIONS = 100


def printed_letters(papers: Sequence[Paper], old: Record, asked: bool) -> tuple[dict[str, str], list[Notice]]:
    """Letters that have been printed stay, unless the quiz becomes one that ZipGrade cannot mark."""
    if not (asked or old.key_letters):
        return {}, []
    try:
        letters = key_letters(papers, old.key_letters)
    except InputError as error:
        if asked:
            raise
        cause = error.notices[0].text if isinstance(error, Refused) else error
        return {}, [Notice("papers-change", f"Papers no longer show a key letter. {cause}", HANDED_OUT)]
    reprint = Notice("files", "Papers now show a key letter and bubble rows: print them again.")
    return letters, [reprint] if old.papers and not old.key_letters else []


def key_letters(papers: Sequence[Paper], given: Mapping[str, str]) -> dict[str, str]:
    """A letter for each paper, keeping those already given. Refuses a quiz that ZipGrade cannot mark."""
    columns, parts = part_columns(papers[0]), papers[0].parts
    if typed := [column for column, part in zip(columns, parts, strict=True) if not part.options]:
        raise InputError(
            f"ZipGrade marks only options, and these parts have none: {', '.join(typed)}. "
            "Give their problems `choices = 5`, and ask no written part."
        )
    if len(parts) > MOST_QUESTIONS:
        raise InputError(f"ZipGrade takes {MOST_QUESTIONS} questions, and this quiz has {len(parts)} parts")
    if (count := len(one_a_version(papers))) > len(KEY_LETTERS):
        text = f"ZipGrade names a key by one letter, so it takes {len(KEY_LETTERS)} papers, not {count}."
        raise Refused(Notice("option", text, "Build a few for the class to share, as with `versions` 4."))
    letters = {holder(paper): given[paper.id] for paper in papers if paper.id in given}
    unused = iter(sorted(KEY_LETTERS, key=set(given.values()).__contains__))
    for paper in papers:
        if holder(paper) not in letters:
            letters[holder(paper)] = next(letter for letter in unused if letter not in letters.values())
    return {paper.id: letters[holder(paper)] for paper in papers}


def right_letters(paper: Paper) -> list[str]:
    return ["".join(option.label for option in part.options if option.correct) for part in paper.parts]


def key_file(papers: Sequence[Paper], letters: Mapping[str, str]) -> bytes:
    """ZipGrade's answer key import. Question N is the Nth of `part_columns`."""
    rows: list[Sequence[object]] = [("Key Letter", "Question Number", "Response/Mapping", "Point Value")]
    for paper in one_a_version(papers):
        for number, (part, right) in enumerate(zip(paper.parts, right_letters(paper), strict=True), 1):
            rows.append((letters[paper.id], number, right, f"{part.points:.6g}"))
    return csv_bytes(rows)
