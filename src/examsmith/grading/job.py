"""The whole job: assess the class, and write its files."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from examsmith.files.folder import Folder
from examsmith.files.locking import locked
from examsmith.files.names import file_stems
from examsmith.grading.assessment import PathLike, assess
from examsmith.grading.classwork import Results
from examsmith.grading.feedback import Feedback
from examsmith.grading.marksheet import MARKSHEET_NAME, marksheet_csv
from examsmith.grading.report import report_html
from examsmith.grading.safeguards import protect
from examsmith.grading.summary import SUMMARY_NAME, summary_json
from examsmith.model import Paper
from examsmith.notices import Notice
from examsmith.quiz.kept import KEPT_NAME, Attempt, Earlier
from examsmith.quiz.overrides import OVERRIDES_NAME
from examsmith.quiz.record import GRADED_NAME, RECORD_NAME
from examsmith.rendering.pdfium import joined_pdf
from examsmith.workers import results_of, under_way

_SPLIT_FOLDER = "student-feedback"
_GRADEBOOK_NAME = "gradebook.csv"


def grade(
    folder: PathLike,
    responses: PathLike | Sequence[PathLike] = (),
    output: PathLike | None = None,
    *,
    split: bool = False,
    attempt: Attempt | None = None,
    earlier: Earlier | None = None,
    column: str | None = None,
    provisional: bool = False,
    fresh: bool = False,
    within: Path | None = None,
) -> Results:
    """Grade the responses to the quiz built in `folder`, and write the results to `output`.

    The responses add to those graded there before, unless `fresh`. `split` adds a feedback file for each
    student. `attempt` chooses among a student's attempts and `column` heads the gradebook's grades; both are
    remembered. `earlier` settles whether new answers correct earlier ones, where that is in doubt.
    `provisional` includes grades that are not final. No quiz outside `within` is looked at for a heading that
    is taken. Bad input raises InputError, and then nothing is written.
    """
    output = Path(folder, GRADED_NAME) if output is None else Path(output)
    with locked(Path(folder)), locked(output):
        results = assess(
            folder,
            responses,
            output,
            attempt=attempt,
            earlier=earlier,
            column=column,
            provisional=provisional,
            fresh=fresh,
            within=within,
        )
        _write(results, split)
    return results


def _write(results: Results, split: bool) -> None:
    feedback, present, output = Feedback(results), results.present, results.output
    results.notices.extend(Notice("files", note) for note in feedback.notices)
    # Typst takes most of the time, so the rest is written meanwhile.
    with under_way(feedback.pieces(present)) as pages:
        outputs = {
            MARKSHEET_NAME: marksheet_csv(results.students, list(results.worth)),
            _GRADEBOOK_NAME: results.gradebook.csv(),
            "report.html": report_html(results).encode(),
            KEPT_NAME: msgspec.json.encode(results.kept),
            SUMMARY_NAME: summary_json(results),
            "feedback.pdf": joined_pdf(pages, duplex=True),
        }
    stale, saved = [], Folder(output)
    # Each student's file from an earlier run would otherwise keep marks that have since changed.
    if split or (output / _SPLIT_FOLDER).is_dir():
        stems = file_stems(Paper(g.student.id, g.student.name, ()) for g in results.students)
        names = {key: f"{_SPLIT_FOLDER}/{stem}.pdf" for key, stem in stems.items()}
        outputs |= zip(
            (names[g.student.id] for g in present), results_of(feedback.each(present)), strict=True
        )
        earlier = dict.fromkeys([*saved.existing(names.values()), *saved.written_in(_SPLIT_FOLDER)])
        stale = [name for name in earlier if name not in outputs]
    inputs = [*results.responses, results.folder / RECORD_NAME, results.folder / OVERRIDES_NAME]
    protect(inputs, (output / name for name in [*outputs, *stale]))
    displaced = [MARKSHEET_NAME, _GRADEBOOK_NAME, KEPT_NAME] * results.displaces
    notes = saved.update(outputs, stale, saved.edited(outputs, stale) + displaced)
    results.notices.extend(Notice("files", note) for note in notes)
