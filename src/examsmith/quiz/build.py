"""Building a quiz into a folder, or bringing that folder up to date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from examsmith.engine import secret_seed
from examsmith.errors import InputError
from examsmith.files.folder import Folder
from examsmith.files.writing import Content
from examsmith.model import Paper
from examsmith.phrases import some
from examsmith.quiz import zipgrade
from examsmith.quiz.changes import Changes, compare, settings
from examsmith.quiz.enrolment import Enrolment
from examsmith.quiz.options import BuildOptions
from examsmith.quiz.outputs import SUBFOLDERS, USUAL_NAMES, render_outputs
from examsmith.quiz.papers import PaperMaker
from examsmith.quiz.quizfile import Quiz, family_folders, read_quiz
from examsmith.quiz.record import GRADED_NAME, RECORD_NAME, Record, read_record, record_chunks
from examsmith.quiz.roster import read_roster
from examsmith.quiz.sheet import SHEET_NAME, SheetUpdate, updated_sheet
from examsmith.rendering.documents import Layout
from examsmith.rendering.problems import needs_normal_table

# Told the name of a stage, and the share of that stage that has just been done.
Progress = Callable[[str, float], None]


@dataclass(frozen=True)
class Built:
    record: Record
    files: tuple[Path, ...]
    # What the instructor should know, a sentence each.
    notes: tuple[str, ...]


def build_quiz(
    quiz_file: Path | str,
    folder: Path | str,
    options: BuildOptions | None = None,
    progress: Progress = lambda stage, share: None,
) -> Built:
    """Write papers, keys, the response sheet and the record, or raise InputError and change nothing."""
    return _Build(Path(quiz_file), Path(folder), options or BuildOptions(), progress).run()


class _Build:
    def __init__(self, quiz_file: Path, folder: Path, options: BuildOptions, progress: Progress) -> None:
        self.quiz_file, self.folder, self.options, self.progress = quiz_file, folder, options, progress
        self.quiz: Quiz = read_quiz(quiz_file)
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Name a folder to build into.")
        self.old = read_record(folder) if (folder / RECORD_NAME).exists() else Record(title="", papers=())
        self.notes: list[str] = []

    def run(self) -> Built:
        enrolment, changes = self._enrol(), compare(self.quiz, self.old)
        replaced = changes.to_papers + enrolment.conflicts
        if replaced and not self.options.replace:
            raise InputError(
                f"{self.folder} has papers that may have been handed out, and this would change them:\n"
                + "".join(f"  - {change}\n" for change in replaced[:20])
                + "Undo that, build into another folder, or add --replace."
            )
        self.notes += [f"Changed: {change}." for change in replaced + changes.to_marking + enrolment.notes]
        if enrolment.unlisted:
            fate = "Removed" if self.options.replace else "Kept"
            self.notes.append(f"{fate} the papers that are no longer listed: {some(enrolment.unlisted)}.")
        if self.options.replace:
            replaced += enrolment.unlisted
            enrolment.remove_unlisted()
        record = self._record(enrolment, changes)
        files = self._write(record, keep_old=bool(replaced or self.options.redraw))
        if (self.folder / GRADED_NAME).exists() and (replaced or changes.to_marking or self.options.redraw):
            self.notes.append(f"{self.folder / GRADED_NAME} is from before this change: grade again.")
        return Built(record, files, tuple(self.notes))

    def _enrol(self) -> Enrolment:
        options, enrolment = self.options, Enrolment(self.old)
        if options.roster:
            listed = read_roster(Path(options.roster), options.id_column, options.name_column)
            self.notes += listed.notes
            enrolment.add_class(listed)
        elif options.versions or not self.old.papers:
            enrolment.add_versions(options.versions or 1)
        enrolment.add_spares(options.spares)
        return enrolment

    def _record(self, enrolment: Enrolment, changes: Changes) -> Record:
        quiz, old, options = self.quiz, self.old, self.options
        seed = quiz.seed or old.seed or secret_seed()
        maker = PaperMaker(quiz, self.quiz_file, list(enrolment.seats.values()), old, changes.kept)
        for paper_id, problem_id in dict.fromkeys(maker.locate(*target) for target in options.redraw):
            if not options.replace:
                self._refuse_risky_redraw(paper_id, problem_id, maker.was_redrawn(paper_id, problem_id))
            maker.veto(paper_id, problem_id)
            self.notes.append(f"Redrew '{problem_id}' on paper {paper_id}.")
        folders = family_folders(quiz, self.quiz_file, options.families)
        maker.draw(seed, folders, options.jobs, partial(self.progress, "Drawing"))
        papers = maker.papers()
        self.notes += maker.shortfalls()
        recorded = {paper.id for paper in old.papers}
        if recorded and (added := [paper.id for paper in papers if paper.id not in recorded]):
            self.notes.append(f"Added papers, at the end: {some(added)}.")
        return Record(
            title=quiz.title,
            instructions=quiz.instructions,
            seed=seed,
            imprecise_credit=quiz.imprecise_credit,
            paper_size=quiz.paper,
            roster=enrolment.roster,
            spares=enrolment.spares,
            dropped=enrolment.dropped,
            key_letters=self._key_letters(papers),
            settings={entry.id: settings(entry) for entry in quiz.entries},
            main_traps=dict(sorted(maker.main_traps.items())),
            vetoed=tuple(maker.vetoed),
            papers=papers,
        )

    def _refuse_risky_redraw(self, paper_id: str, problem_id: str, redrawn: bool) -> None:
        """An old command is easily run again, with a late student's roster say, once papers have gone out."""
        if redrawn or (self.folder / GRADED_NAME).exists():
            cause = "has been redrawn already" if redrawn else "may have been graded"
            raise InputError(
                f"'{problem_id}' on paper {paper_id} {cause}. To keep the paper as it is, leave out "
                "--redraw. To change it, add --replace."
            )

    def _key_letters(self, papers: Sequence[Paper]) -> dict[str, str]:
        """Letters that have been printed stay, unless --replace makes a quiz that ZipGrade cannot mark."""
        asked, given = "zipgrade" in self.options.formats, self.old.key_letters
        if not (asked or given):
            return {}
        if self.old.papers and not given:
            self.notes.append("Papers now show a key letter and bubble rows: print them again.")
        try:
            return zipgrade.key_letters(papers, given)
        except InputError:
            if asked or not self.options.replace:
                raise
            self.notes.append("ZipGrade cannot mark this quiz now, so papers no longer show a key letter.")
            return {}

    def _render(self, record: Record) -> dict[str, bytes]:
        z_table = self.quiz.z_table
        if z_table is None:
            drawn = (problem for paper in record.papers for problem in paper.problems)
            z_table = any(map(needs_normal_table, drawn))
        layout = Layout(
            record.title,
            record.instructions,
            paper=record.paper_size,
            z_table=z_table,
            templates=self.options.templates,
            duplex=self.options.duplex,
            seed=record.seed,
        )
        self.progress("Writing", 0)
        outputs, notes = render_outputs(record, layout, self.options, partial(self.progress, "Writing"))
        self.notes += notes
        return outputs

    def _sheet(self, record: Record) -> SheetUpdate:
        sheet = updated_sheet(self.folder / SHEET_NAME, self.old, record)
        if sheet.displaced and not self.options.replace:
            raise InputError(
                f"{self.folder / SHEET_NAME} has {sheet.displaced} typed answer(s) to questions that "
                "this would change. Add --replace to set them aside, or build into another folder."
            )
        return sheet

    def _write(self, record: Record, keep_old: bool) -> tuple[Path, ...]:
        # Before rendering, to refuse early; and after, for what was typed in the meantime.
        self._sheet(record)
        outputs = self._render(record)
        sheet = self._sheet(record)
        own_files: dict[str, Content] = {RECORD_NAME: record_chunks(record)}
        if sheet.content:
            own_files[SHEET_NAME] = sheet.content
        folder = Folder(self.folder)
        earlier = [*folder.existing(USUAL_NAMES), *folder.written_in(*SUBFOLDERS)]
        stale = [] if _shown(record) == _shown(self.old) else [n for n in earlier if n not in outputs]
        kept = folder.edited(outputs, stale) + [RECORD_NAME, SHEET_NAME] * bool(keep_old or sheet.displaced)
        if stale:
            self.notes.append(
                f"Removed what no longer matches the record: {some(stale)}. "
                "To have it again, build with the -f and --split that made it."
            )
        self.notes += folder.update(outputs, stale, kept, own_files)
        if sheet.displaced:
            self.notes.append(f"{sheet.displaced} typed answer(s) that no longer fit are now only there.")
        return tuple(self.folder / name for name in (*outputs, *own_files))


def _shown(record: Record) -> tuple[object, ...]:
    """What the outputs show of a record."""
    return record.title, record.instructions, record.seed, record.key_letters, record.papers
