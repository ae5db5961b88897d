"""The whole job: read the record and the responses, mark the class, and write its four files."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from examsmith.errors import InputError, quoted
from examsmith.files.folder import Folder
from examsmith.files.names import file_stems
from examsmith.grading.classwork import Attempt, Results, mark_class
from examsmith.grading.feedback import Feedback
from examsmith.grading.overrides import OVERRIDES_NAME, check_not_misplaced
from examsmith.grading.report import report_html
from examsmith.grading.results import Graded
from examsmith.grading.tables import gradebook_csv, grades_csv
from examsmith.model import Paper
from examsmith.quiz.record import GRADED_NAME, RECORD_NAME, Record, read_record

_SPLIT_FOLDER = "student-feedback"
_NAMES = ("grades.csv", "gradebook.csv", "report.html", "feedback.pdf")

PathLike = str | os.PathLike[str]


def grade(
    folder: PathLike,
    responses: PathLike | Sequence[PathLike],
    output: PathLike | None = None,
    *,
    split: bool = False,
    attempt: Attempt | None = None,
    column: str | None = None,
    provisional: bool = False,
) -> Results:
    """Grade the responses to the quiz built in `folder`, and write the results to `output`.

    `split` adds a feedback file for each student. `attempt` chooses among a student's attempts. `column`
    heads the gradebook's grades, and `provisional` includes those that are not final. Bad input raises
    InputError, and then nothing is written.
    """
    folder = Path(folder)
    paths = [Path(responses)] if isinstance(responses, str | os.PathLike) else list(map(Path, responses))
    output = folder / GRADED_NAME if output is None else Path(output)
    record = read_record(folder)
    inputs = [*paths, folder / RECORD_NAME, folder / OVERRIDES_NAME]
    _protect(inputs, (output / name for name in _NAMES))
    for path in paths:
        _check_neighbour(path, folder, record)

    check_not_misplaced(folder, output)
    results = mark_class(record, folder, paths, attempt)
    grades = _gradebook_grades(results, record, provisional)
    feedback = Feedback(record.title, results.present, record.paper_size)
    results.notices.extend(feedback.notices)
    # Typst takes most of the time, so the rest is written meanwhile.
    with ThreadPoolExecutor(1) as pool:
        pages = pool.submit(feedback.pdf, results.present)
        contents = (
            grades_csv(results.students, list(results.worth)),
            gradebook_csv(grades, results.roster, record.title, results.max, column),
            report_html(results).encode(),
            pages.result(),
        )
    outputs, stale, saved = dict(zip(_NAMES, contents, strict=True)), [], Folder(output)
    # Files from an earlier --split would otherwise keep marks that have since changed.
    if split or (output / _SPLIT_FOLDER).is_dir():
        stems = file_stems(Paper(g.student.id, g.student.name, ()) for g in results.students)
        names = {key: f"{_SPLIT_FOLDER}/{stem}.pdf" for key, stem in stems.items()}
        own = [names[graded.student.id] for graded in results.present]
        outputs |= zip(own, feedback.pdf_each(results.present), strict=True)
        earlier = dict.fromkeys([*saved.existing(names.values()), *saved.written_in(_SPLIT_FOLDER)])
        stale = [name for name in earlier if name not in outputs]
        _protect(inputs, (output / name for name in [*own, *stale]))
    results.notices.extend(saved.update(outputs, stale, _worth_keeping(saved, outputs, stale, results)))
    return results


def _worth_keeping(saved: Folder, outputs: dict[str, bytes], stale: list[str], results: Results) -> list[str]:
    """What the instructor edited; and everything, where an empty sheet would wipe a class's results."""
    grades = _NAMES[0]
    if not results.present and saved.existing([grades]) and saved.read(grades) != outputs[grades]:
        return [*outputs, *stale]
    return saved.edited(outputs, stale)


def _protect(inputs: Sequence[Path], outputs: Iterable[Path]) -> None:
    for output in filter(os.path.exists, outputs):
        for path in inputs:
            if os.path.exists(path) and output.samefile(path):  # noqa: PTH110
                raise InputError(f"writing {output} would overwrite {path}. Name another folder with -o.")


class _Heading(msgspec.Struct):
    title: str
    seed: str


def _check_neighbour(responses: Path, folder: Path, record: Record) -> None:
    """Two quizzes may have the same parts and students. Then only its folder shows whose a sheet is."""
    beside = responses.parent / RECORD_NAME
    try:
        if beside.samefile(folder / RECORD_NAME):
            return
        other = msgspec.json.decode(beside.read_bytes(), type=_Heading)
    except (OSError, ValueError, RecursionError):
        return
    if other.seed != record.seed:
        raise InputError(
            f"{responses} is in the folder of another quiz, {quoted(other.title)}, with other numbers. "
            f"Grade it against {responses.parent}, or if it does answer this quiz, move it out of there."
        )


def _gradebook_grades(
    results: Results, record: Record, provisional: bool
) -> list[tuple[Graded, float | None]]:
    """Who goes into the gradebook, and with what. The notices say who is left out or has no grade yet."""
    roster, grades, held = results.roster, [], 0
    for graded in results.students:
        key = graded.student.id
        if key in record.dropped:
            results.notices.append(f"{graded.student} has left the roster, and so is not in the gradebook.")
        elif roster.platform != "plain" and key not in roster.students:
            results.notices.append(
                f"{graded.student} is not in the gradebook, as no student on the roster has that id. For a "
                "spare paper, type the student's id in the sheet's name column."
            )
        else:
            final = provisional or not (graded.pending or results.suspect)
            grades.append((graded, graded.score if final else None))
            held += bool(graded.pending)
    if held:
        outcome = "counts those as 0" if provisional else "has no grade for them yet"
        results.notices.append(
            f"{held:,} {'student has' if held == 1 else 'students have'} answers for you to mark, and "
            f"the gradebook {outcome}. The report lists each answer."
        )
    return grades
