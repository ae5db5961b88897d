from pathlib import Path

import click

from examsmith.cli.options import (
    Named,
    families_option,
    history_option,
    seed_option,
    selection_argument,
    trap_option,
)
from examsmith.engine import MAX_COUNT, Catalogue, fresh_seed
from examsmith.errors import InputError
from examsmith.model import DIFFICULTIES, Difficulty
from examsmith.phrases import counted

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
@click.option(
    "--pace",
    type=click.IntRange(1, 600),
    default=6,
    show_default=True,
    metavar="MINUTES",
    help="Time allowed for each question of a mock.",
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
    pace: int,
    history: Path | None,
    page: Path | None,
    title: str,
) -> None:
    """Practise traps: each mistake is named at once, and comes back with new numbers until it is gone."""
    families = catalogue.select(names, trap)
    seed = fresh_seed() if seed is None else seed
    if page:
        from examsmith.drill.page import PageOptions, build_page
        from examsmith.files.writing import write_files
        from examsmith.workers import usable_cores

        if page.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{page}: the drill page needs a name that ends in .html")
        click.echo("Drawing the problems...", err=True)
        jobs, folders = usable_cores(), catalogue.folders
        built = build_page(
            families, PageOptions(seed, title, pace, count, trap, difficulty, exam, jobs, folders)
        )
        write_files({page: built.html})
        size = f"{page.stat().st_size / 1e6:.1f} MB"
        click.echo(f"Wrote {page}: {counted(built.problems, 'problem')}, {size}, seed {seed}.", err=True)
        return

    from examsmith.drill.history import History
    from examsmith.drill.scheduler import Scheduler
    from examsmith.drill.sessions import practise, sit_mock

    count = count or _QUESTIONS
    if exam and count > _LONGEST_MOCK:
        raise InputError(f"a mock has at most {_LONGEST_MOCK} questions, not {count}")
    record = History(history)
    record.prepare()
    scheduler = Scheduler(families, seed, trap=trap, difficulty=difficulty, exam=exam)
    if exam:
        sit_mock(scheduler, record, count, pace)
    else:
        practise(scheduler, record, count)
