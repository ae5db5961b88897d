"""Working out a build, and all that it would change, without writing anything."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from examsmith.errors import InputError
from examsmith.files.folder import Folder
from examsmith.files.locking import locked
from examsmith.model import Paper
from examsmith.notices import Notice, Refused
from examsmith.phrases import some
from examsmith.questions.fields import at
from examsmith.quiz import zipgrade
from examsmith.quiz.belongings import carry_over
from examsmith.quiz.blueprints import Mock, plan_questions
from examsmith.quiz.changes import compare
from examsmith.quiz.enrolment import Enrolment
from examsmith.quiz.frame import front_settings, quiz_layout, time_needed, with_large_print
from examsmith.quiz.kept import Kept, read_kept
from examsmith.quiz.options import HANDED_OUT, PLATFORM_FILES, BuildOptions, remembered_templates
from examsmith.quiz.outdated import Outdated
from examsmith.quiz.outputs import earlier_outputs
from examsmith.quiz.overlay import check_credit
from examsmith.quiz.papers import PaperMaker
from examsmith.quiz.quizfile import family_folders, quiz_text, read_quiz
from examsmith.quiz.record import GRADED_NAME, RECORD_NAME, Record, read_record, record_stamp
from examsmith.quiz.redraws import redraw
from examsmith.quiz.roster import ClassList, read_roster
from examsmith.quiz.roster.columns import NoSuchColumn
from examsmith.quiz.seeds import folder_seed
from examsmith.quiz.sources import Source, load_sources
from examsmith.rendering.documents import Layout

# Told the name of a stage, and the share of that stage that has just been done.
Progress = Callable[[str, float], None]


class Plan(Struct, frozen=True, kw_only=True):
    layout: Layout
    folder: Path
    options: BuildOptions
    # The folder's record, which has no papers before a first build, and the one that would follow it.
    old: Record
    record: Record
    roster: ClassList | None
    # What would be lost or changed for a student. With any, the plan is applied only under `replace`.
    objections: tuple[Notice, ...]
    notices: tuple[Notice, ...]
    # The `record_stamp` of the old one.
    stamp: tuple[int, ...]


def plan_build(
    quiz_file: Path | str,
    folder: Path | str,
    options: BuildOptions | None = None,
    progress: Progress = lambda stage, share: None,
    *,
    only_named_code: bool = False,
) -> Plan:
    """`only_named_code` refuses the file's families and the record's templates unless `families` has them."""
    return _Planner(Path(quiz_file), Path(folder), options or BuildOptions(), only_named_code).plan(progress)


class _Planner:
    def __init__(self, quiz_file: Path, folder: Path, options: BuildOptions, only_named_code: bool) -> None:
        self.only_named_code = only_named_code
        self.quiz_file, self.folder, self.options = quiz_file, folder, options
        self.quiz = read_quiz(quiz_file)
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Name a folder to build into.")
        with locked(folder):
            self.stamp = record_stamp(folder)
            self.old = read_record(folder) if self.stamp else Record(title="", papers=())
        self.remembered = options.over(self.old.remembered, folder)
        self.objections: list[Notice] = []
        self.notices: list[Notice] = []

    def plan(self, progress: Progress) -> Plan:
        self._protect_unrecorded()
        quiz, path, old = self.quiz, self.quiz_file, self.old
        seed = folder_seed(quiz.seed, old.seed, quiz_text(path), self.notices)
        folders = family_folders(quiz, path, self.options.families, only_named=self.only_named_code)
        if self.only_named_code:
            self._check_templates_named(folders)
        mock = plan_questions(quiz, path, old, seed, folders) if quiz.blueprint else None
        sources = [*(mock.sources if mock else ()), *load_sources(quiz, path)]
        layout, roster = quiz_layout(quiz, path, old, mock), self._roster()
        record = self._unfilled_record(seed, layout, mock, sources)
        changes = compare(old, record, sources)
        self.objections += [replace(change, advice=HANDED_OUT) for change in changes.to_papers]
        self.notices += changes.to_marking
        enrolment = Enrolment(old, roster, self.options, self._in_use() if self.options.replace else ())
        self.objections += enrolment.objections
        self.notices += enrolment.notices
        maker = PaperMaker(sources, list(enrolment.seats.values()), old, changes)
        objections, notices = redraw(maker, self.options.redraw, graded=self._graded)
        self.objections += objections
        self.notices += notices
        maker.draw(seed, folders, self.options.jobs, partial(progress, "Drawing"))
        record = self._filled(record, enrolment, maker, layout.minutes)
        self._check_rekeyed(record, changes.rekeyed & changes.kept)
        self.notices += check_credit(quiz, path, sources, record.papers, folders)
        if self.folder.exists():
            with locked(self.folder):
                belongings = carry_over(self.folder, self.old, record)
            self.objections += belongings.objections
            self.notices += belongings.notices
        if self._graded and (self.objections or changes.to_marking or self.options.redraw):
            text = f"{self.folder / GRADED_NAME} is from before this change: grade again."
            self.notices.append(Notice("grade-again", text))
        return Plan(
            layout=layout,
            folder=self.folder,
            options=self.options,
            old=self.old,
            record=record,
            roster=roster,
            objections=tuple(self.objections),
            notices=tuple(self.notices),
            stamp=self.stamp,
        )

    @property
    def _graded(self) -> bool:
        return (self.folder / GRADED_NAME).exists()

    def _in_use(self) -> set[str]:
        """The papers that others than their owners may have had. A platform draws from them all."""
        if Folder(self.folder).existing(
            name for format, name in PLATFORM_FILES.items() if format != "zipgrade"
        ):
            return {paper.id for paper in self.old.papers}
        sittings = (read_kept(self.folder / GRADED_NAME) or Kept()).sittings
        return {box.paper for sitting in sittings for box in sitting.boxes if box.paper != sitting.student}

    def _check_templates_named(self, named: Sequence[Path]) -> None:
        folder = remembered_templates(self.folder, self.remembered)
        if self.remembered.templates and not self.options.templates and folder not in named:
            text = f"The last build used the templates in {folder}, which can run code."
            raise Refused(Notice("untrusted", text, option="templates", choices=(str(folder),)))

    def _protect_unrecorded(self) -> None:
        if not self.old.papers and (found := earlier_outputs(Folder(self.folder))):
            text = f"{self.folder} has {some(found)}, but no {RECORD_NAME} from which to make them again."
            advice = "Put the record back, build into another folder, or add `replace` to set them aside."
            self.objections.append(Notice("no-record", text, advice))

    def _roster(self) -> ClassList | None:
        if not (path := self.options.roster):
            return None
        told = self.remembered
        with contextlib.suppress(NoSuchColumn):
            return read_roster(Path(path), told.id_column, told.name_column, told.include, told.exclude)
        # The last build's columns were those of a roster in another layout.
        ids, names = self.options.id_column or "", self.options.name_column or ""
        self.remembered = replace(told, id_column=ids, name_column=names)
        return read_roster(Path(path), ids, names, told.include, told.exclude)

    def _unfilled_record(
        self, seed: str, layout: Layout, mock: Mock | None, sources: Sequence[Source]
    ) -> Record:
        """What the quiz file alone decides."""
        quiz = self.quiz
        return Record(
            title=quiz.title,
            instructions=layout.instructions,
            seed=seed,
            imprecise_credit=quiz.imprecise_credit,
            paper_size=quiz.paper,
            remembered=self.remembered,
            settings={source.entry.id: source.settings() for source in sources},
            front=front_settings(quiz, layout, mock),
            papers=(),
        )

    def _filled(self, record: Record, enrolment: Enrolment, maker: PaperMaker, minutes: int) -> Record:
        problems = maker.problems(self.quiz.credit)
        seats = enrolment.in_print_order()
        papers = tuple(Paper(s.id, s.name, problems[s.holder], s.section, s.version) for s in seats)
        with at(place=str(self.quiz_file)), at("large_print"):
            papers = with_large_print(papers, self.quiz.large_print, enrolment.roster)
        self.notices += [*maker.shortfalls(), time_needed(papers[0], minutes)]
        letters, changed = zipgrade.printed_letters(papers, self.old, "zipgrade" in self.options.formats)
        for notice in changed:
            (self.objections if notice.kind == "papers-change" else self.notices).append(notice)
        return replace(
            record,
            roster=enrolment.roster,
            spares=enrolment.spares,
            dropped=enrolment.dropped,
            versions=enrolment.versions,
            reassigned=enrolment.reassigned,
            key_letters=letters,
            main_traps=dict(sorted(maker.main_traps.items())),
            rounds=maker.rounds,
            vetoed=tuple(maker.vetoed),
            papers=papers,
        )

    def _check_rekeyed(self, record: Record, rekeyed: set[str]) -> None:
        """A corrected key can bring other options with it."""
        for name in sorted(rekeyed & Outdated(self.old, record).reworded) if rekeyed else ():
            text = f"Changed: the new key of problem '{name}' changes what its papers print."
            self.objections.append(Notice("papers-change", text, HANDED_OUT, problem=name))
