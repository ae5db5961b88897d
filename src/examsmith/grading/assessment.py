"""From files of responses to a graded class. Nothing here writes a file."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from examsmith.grading.attempts import Scorer, check_repetitions, counting, in_order, tied_to_the_leader
from examsmith.grading.classwork import Results
from examsmith.grading.gathering import gather
from examsmith.grading.gradebook import Gradebook, grade_heading, with_grades
from examsmith.grading.misfits import fits_another_quiz, with_misfits_listed
from examsmith.grading.overrides import Given, Overrides, OverridesFile, check_not_misplaced
from examsmith.grading.results import Graded, Override, Student, Submission, part_number
from examsmith.grading.safeguards import check_neighbour, check_no_grade_is_lost, earlier_run, last_run
from examsmith.grading.scanned import own_scan, with_scans_noted
from examsmith.grading.scoring import absent, score
from examsmith.grading.second_sittings import check_pairs_are_meant, on_ids_alike
from examsmith.grading.statistics import distribution, part_statistics, trap_rates
from examsmith.grading.summary import has_namesake
from examsmith.grading.ties import still_listed, with_ties
from examsmith.grading.unapplied import on_overruled_points, on_unapplied
from examsmith.notices import Notice
from examsmith.quiz.kept import Attempt, Earlier, Kept
from examsmith.quiz.record import GRADED_NAME, Record, part_columns, read_record
from examsmith.sheets.store import Scans

PathLike = str | os.PathLike[str]

_SUSPICIOUS = Notice(
    "another-quiz",
    "Hardly any number fits a key or a known mistake, so these responses may be for another quiz with the "
    "same parts. No grade is final.",
    "If they are this quiz's, `provisional` writes the gradebook.",
)


def assess(
    folder: PathLike,
    responses: PathLike | Sequence[PathLike] = (),
    output: PathLike | None = None,
    *,
    attempt: Attempt | None = None,
    earlier: Earlier | None = None,
    column: str | None = None,
    provisional: bool = False,
    fresh: bool = False,
    within: Path | None = None,
) -> Results:
    """What `grade` would write to `output`, for the same arguments."""
    folder = Path(folder)
    paths = [Path(responses)] if isinstance(responses, str | os.PathLike) else list(map(Path, responses))
    output = folder / GRADED_NAME if output is None else Path(output)
    record = read_record(folder)
    for path in paths:
        check_neighbour(path, folder, record)
    check_not_misplaced(folder, output)
    first = record.papers[0]
    worth = {name: part.points for name, part in zip(part_columns(first), first.parts, strict=True)}
    file, (last, abandons) = OverridesFile(folder, worth), earlier_run(output, record, fresh)
    scans = Scans(folder, record.reassigned)
    history = last if last and last.sittings else last_run(folder, output, record)
    gathered = gather(record, folder, paths, last or Kept(), file.drop, scans, history, attempt, earlier)
    kept = replace(gathered.kept, attempt=attempt or gathered.kept.attempt)
    attempts = with_scans_noted(gathered.students, scans)
    remembered = still_listed(replace(gathered, students=attempts))
    overrides = file.resolve(attempts, record.spares, remembered, gathered.passed)
    attempts = {student: in_order(made, record.spares) for student, made in attempts.items()}
    repeated = [made for made in attempts.values() if len(made) > 1]
    if not attempt:
        check_pairs_are_meant(repeated, last or Kept(), record.spares)
    check_repetitions(repeated, kept.attempt)

    def scorer(submission: Submission, given: Mapping[str, Override]) -> Graded:
        return score(submission, worth, record.imprecise_credit, given, overrides.drop)

    for student, made in attempts.items():
        if kept.attempt == "best" and len(made) > 1 and (given := overrides.given.get(student.id)):
            overrides.given[student.id] = tied_to_the_leader(made, scorer, given)
    students = _marked(attempts, record, worth, overrides, kept.attempt, scorer)
    present = [graded for graded in students if not graded.absent]
    if last is None:
        check_no_grade_is_lost(output, present)

    suspect = fits_another_quiz(present)
    students = students if suspect else with_misfits_listed(students, record)
    present = [graded for graded in students if not graded.absent]
    roster = record.roster if record.roster.students else kept.roster
    listed, left_out = with_grades(students, record, roster, provisional=provisional, suspect=suspect)
    heading, on_heading = grade_heading(
        roster,
        record.title,
        kept.quiz,
        column,
        kept.heading,
        lambda: has_namesake(folder, output, kept.quiz, record.title, within),
    )
    most = sum(points for name, points in worth.items() if name not in overrides.drop)
    return Results(
        title=record.title,
        students=students,
        worth=worth,
        labels={
            f"{problem.id}.{part.name}": part_number(first, problem, position)
            for problem in first.problems
            for position, part in enumerate(problem.parts)
        },
        dropped=overrides.drop,
        traps=trap_rates(present),
        parts=part_statistics(present),
        scores=distribution(present),
        notices=[
            *[_SUSPICIOUS] * suspect,
            *gathered.notices,
            *on_ids_alike(repeated),
            *on_unapplied(students, attempts, overrides),
            *on_overruled_points(present if paths else []),
            *left_out,
            *on_heading,
        ],
        suspect=suspect,
        gradebook=Gradebook(roster, heading, most, listed),
        scanned={g.student.id: own_scan(scans, g, record.spares) for g in present},
        paper_size=record.paper_size,
        imprecise_credit=record.imprecise_credit,
        folder=folder,
        responses=paths,
        output=output,
        kept=with_ties(replace(kept, heading=heading), students, attempts, overrides),
        displaces=abandons or gathered.displaces,
    )


def _marked(
    attempts: Mapping[Student, list[Submission]],
    record: Record,
    worth: Mapping[str, float],
    overrides: Overrides,
    attempt: Attempt | None,
    scorer: Scorer,
) -> list[Graded]:
    sections = {paper.id: paper.section for paper in record.papers if paper.id in record.roster.students}
    students = []
    for student, made in attempts.items():
        given = overrides.given.get(student.id, Given())
        graded = counting(made, attempt, scorer, given) if made else absent(student, worth, overrides.drop)
        version = ""
        if paper := graded.paper:
            # With no roster, the papers are the versions.
            version = paper.version or ("" if sections or paper.id == student.id else paper.id)
        students.append(replace(graded, section=sections.get(student.id, ""), version=version))
    return students
