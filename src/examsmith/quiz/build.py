"""Building a quiz into a folder, or bringing that folder up to date: a plan, and then its files."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from examsmith.errors import InputError
from examsmith.files.folder import Folder
from examsmith.files.locking import locked, made
from examsmith.files.writing import Content
from examsmith.notices import Notice, Refused
from examsmith.phrases import some
from examsmith.quiz.belongings import WORK_NAMES, carry_over
from examsmith.quiz.options import BuildOptions, remembered_templates
from examsmith.quiz.outputs import earlier_outputs, render_outputs
from examsmith.quiz.plan import Plan, Progress, plan_build
from examsmith.quiz.record import RECORD_NAME, Record, record_stamp
from examsmith.workers import forking


@dataclass(frozen=True)
class Built:
    record: Record
    files: tuple[Path, ...]
    notices: tuple[Notice, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        """What the instructor should know, as text."""
        return tuple(map(str, self.notices))


def build_quiz(
    quiz_file: Path | str,
    folder: Path | str,
    options: BuildOptions | None = None,
    progress: Progress = lambda stage, share: None,
) -> Built:
    """Write papers, keys, the response sheet and the record, or raise InputError and change nothing."""
    return apply_plan(plan_build(quiz_file, folder, options, progress), progress)


def apply_plan(plan: Plan, progress: Progress = lambda stage, share: None) -> Built:
    """Write all that the plan says, or raise InputError and change nothing."""
    _check_consent(plan, plan.objections)
    notices = [replace(objection, advice="") for objection in plan.objections] + list(plan.notices)
    record = plan.record
    layout = replace(
        plan.layout, templates=_templates(plan, notices), duplex=record.remembered.duplex, seed=record.seed
    )
    progress("Writing", 0)
    with forking(plan.options.jobs > 1):
        outputs = render_outputs(plan.record, layout, plan.options, partial(progress, "Writing"))
    notices += [Notice("files", note) for note in outputs.notes]
    with made(plan.folder), locked(plan.folder):
        names = _write(plan, outputs.files, outputs.record, notices)
    return Built(plan.record, tuple(plan.folder / name for name in names), tuple(notices))


def _check_consent(plan: Plan, objections: Sequence[Notice]) -> None:
    if objections and not plan.options.replace:
        raise Refused(*objections)


def _templates(plan: Plan, notices: list[Notice]) -> Path | None:
    if plan.options.templates or not plan.record.remembered.templates:
        return plan.options.templates or None
    folder = remembered_templates(plan.folder, plan.record.remembered)
    advice = "Name others with `templates`, or go back to ours with `templates=False`."
    if not folder.is_dir():
        raise Refused(Notice("remembered", f"The last build's templates, in {folder}, are gone.", advice))
    notices.append(Notice("remembered", f"Used the templates in {folder}, as before.", advice))
    return folder


def _write(plan: Plan, outputs: dict[str, bytes], record_json: Content, notices: list[Notice]) -> list[str]:
    old, record, folder = plan.old, plan.record, Folder(plan.folder)
    if record_stamp(plan.folder) != plan.stamp:
        raise InputError(f"another build has written to {plan.folder} in the meantime. Build again.")
    # Again, for what has been typed since the plan was made.
    belongings = carry_over(plan.folder, old, record)
    _check_consent(plan, belongings.objections)
    earlier = earlier_outputs(folder)
    stale = [] if _shown(record) == _shown(old) else [name for name in earlier if name not in outputs]
    kept = [*(folder.edited(outputs, stale) if old.papers else earlier), *belongings.to_keep]
    if plan.objections or plan.options.redraw or belongings.objections:
        # With these, grading can still read the earlier state.
        kept += [RECORD_NAME, *WORK_NAMES]
    if stale:
        text = f"Removed what no longer matches the record: {some(stale)}."
        notices.append(
            Notice("files", text, "To have it again, build with the `formats` and `split` that made it.")
        )
    own_files: dict[str, Content] = {RECORD_NAME: record_json, **belongings.contents}
    notices += [Notice("files", note) for note in folder.update(outputs, stale, kept, own_files)]
    if belongings.objections:
        notices.append(Notice("work-displaced", "Work on the questions that changed is now only there."))
    return [*outputs, *own_files]


def _shown(record: Record) -> tuple[object, ...]:
    """What the outputs show of a record."""
    page_breaks = [name for name, keys in record.settings.items() if "new_page" in keys]
    top = record.title, record.instructions, record.seed, record.front
    return *top, page_breaks, record.key_letters, record.papers
