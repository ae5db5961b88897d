from pathlib import Path
from typing import TYPE_CHECKING

import click

from examsmith.cli.options import (
    Named,
    blueprint_option,
    families_option,
    history_option,
    seed_option,
    selection_argument,
    trap_option,
)
from examsmith.engine import MAX_COUNT, Blueprint, Catalogue, fresh_seed
from examsmith.errors import InputError
from examsmith.model import DIFFICULTIES, Difficulty
from examsmith.phrases import counted

if TYPE_CHECKING:
    from examsmith.drill.wanted import Wanted

_QUESTIONS = 10
_LONGEST_MOCK = 200


@click.command("drill")
@selection_argument
@click.option(
    "-n",
    "count",
    type=click.IntRange(1, MAX_COUNT),
    metavar="N",
    help=f"Questions to ask (default {_QUESTIONS}), or with -o, to put in the page.",
)
@seed_option
@trap_option
@click.option("--difficulty", type=Named("difficulty", DIFFICULTIES), help="Only this one. Default: a mix.")
@click.option("--exam", is_flag=True, help="A timed mock: five options, and no feedback until the end.")
@blueprint_option
@click.option(
    "--pace",
    type=click.IntRange(1, 600),
    metavar="MINUTES",
    help="Time allowed for each question of a mock. Default: 6, or the blueprint's.",
)
@history_option
@click.option(
    "-o", "page", type=click.Path(path_type=Path), metavar="PAGE.html", help="Write the drill as a web page."
)
@click.option("--title", default="Trap drill", show_default=True, help="The page's title.")
@families_option
def command(
    catalogue: Catalogue,
    names: tuple[str, ...],
    count: int | None,
    seed: str | None,
    trap: str | None,
    difficulty: Difficulty | None,
    exam: bool,
    blueprint: Blueprint | None,
    pace: int | None,
    history: Path | None,
    page: Path | None,
    title: str,
) -> None:
    """Practise traps: each mistake is named at once, and comes back with new numbers until it is gone."""
    from examsmith.drill.wanted import Wanted, families_of

    if blueprint and (names or trap) and not page:
        raise InputError(
            "--blueprint chooses the mock's questions: leave out the families, topics and --trap"
        )
    families = families_of(blueprint, catalogue) if blueprint and not (names or trap) else None
    seed = fresh_seed() if seed is None else seed
    wanted = Wanted(
        catalogue, families or catalogue.select(names, trap), seed, trap, difficulty, blueprint, pace
    )
    if page:
        _write_page(wanted, page, title, count, exam)
    else:
        count = count or (blueprint.questions if blueprint else _QUESTIONS)
        _drill(wanted, history, count, exam or bool(blueprint))


def _write_page(wanted: "Wanted", page: Path, title: str, count: int | None, opens_on_mock: bool) -> None:
    from examsmith.drill.page import build_page
    from examsmith.files.writing import write_files
    from examsmith.workers import usable_cores

    if page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{page}: the drill page needs a name that ends in .html")
    click.echo("Drawing the problems...", err=True)
    built = build_page(wanted, title, count, opens_on_mock=opens_on_mock, jobs=usable_cores())
    write_files({page: built.html})
    size = f"{page.stat().st_size / 1e6:.1f} MB"
    click.echo(f"Wrote {page}: {counted(built.problems, 'problem')}, {size}, seed {wanted.seed}.", err=True)
    if count and built.thin:
        lack = f"{counted(built.thin, 'trap')} cannot come back with new numbers"
        click.echo(f"With so few problems, {lack}. Raise -n, or leave it out.", err=True)


def _drill(wanted: "Wanted", history: Path | None, count: int, exam: bool) -> None:
    from examsmith.cli.history_file import drill_command, history_at
    from examsmith.drill.areas import study_areas
    from examsmith.drill.mocks import draw_mock
    from examsmith.drill.practice import practise
    from examsmith.drill.priority import REMEMBERED
    from examsmith.drill.scheduler import Scheduler
    from examsmith.drill.sitting import sit

    if exam and count > _LONGEST_MOCK:
        raise InputError(f"a mock has at most {_LONGEST_MOCK} questions, not {count}")
    with history_at(history) as record:
        record.prepare()
        record.rekey({family.name: family.trap_entries.values() for family in wanted.families})
        if exam:
            areas = study_areas(wanted.blueprint, wanted.catalogue, wanted.families)
            if weakest := sit(draw_mock(wanted, count), record, areas):
                click.echo(f"You lost most marks in {weakest.title}. Drill it with: {drill_command(weakest)}")
            return
        earlier = record.latest(REMEMBERED)
        scheduler = Scheduler(
            wanted.families, wanted.seed, trap=wanted.trap, difficulty=wanted.difficulty, earlier=earlier
        )
        practise(scheduler, record, count)
