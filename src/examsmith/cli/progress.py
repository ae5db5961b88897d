import json
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from examsmith.cli.options import blueprint_option, families_option, format_option, history_option
from examsmith.engine import Blueprint, Catalogue
from examsmith.phrases import counted

if TYPE_CHECKING:
    from examsmith.drill.history import History

_FILE = click.Path(path_type=Path, dir_okay=False)
# Areas are judged on no more than these, so that a long history opens as fast as a short one.
_LATEST_ANSWERS = 20_000


@click.command("progress")
@history_option
@blueprint_option
@click.option(
    "--import", "sources", multiple=True, type=_FILE, help="First add a page's export, or another history."
)
@click.option("--export", "target", type=_FILE, help="Write your answers as JSON, for the page to import.")
@format_option("text", "json")
@families_option
def command(
    catalogue: Catalogue,
    history: Path | None,
    blueprint: Blueprint | None,
    sources: tuple[Path, ...],
    target: Path | None,
    format: str,
) -> None:
    """Show each trap met in drills, the weakest first, then where you stand and what to drill next."""
    from examsmith.cli.history_file import history_at
    from examsmith.drill.transfer import export, import_files

    with history_at(history) as record:
        if sources:
            added = import_files(record, sources, catalogue)
            click.echo(f"Added {counted(added, 'new answer')} to {record.path}.", err=True)
        if target:
            export(record, target)
            click.echo(f"Wrote {target}. Import it under Progress on a drill page.", err=True)
        if format == "json" or not target:
            _report(record, catalogue, blueprint, format)


def _report(record: "History", catalogue: Catalogue, blueprint: Blueprint | None, format: str) -> None:
    from rich.console import Console

    from examsmith.cli.history_file import drill_command
    from examsmith.drill.area_report import area_blocks, areas_data
    from examsmith.drill.areas import area_standing, study_areas
    from examsmith.drill.report import outlook, trap_table, traps_data
    from examsmith.drill.standing import weakest_first

    attempts, standings = record.attempts(), record.standings()
    data = {"attempts": attempts, "traps": traps_data(standings)}
    if not blueprint and format == "json":
        return click.echo(json.dumps(data, ensure_ascii=False))
    if not (blueprint or attempts):
        return click.echo(f"There are no answers in {record.path} yet. Start with: examsmith drill")
    answers = record.latest(_LATEST_ANSWERS)
    rows = [area_standing(area, answers) for area in study_areas(blueprint, catalogue, catalogue.families())]
    if format == "json":
        return click.echo(json.dumps(data | {"areas": areas_data(rows, standings)}, ensure_ascii=False))

    click.echo(f"{counted(attempts, 'answer')} marked, in {record.path}\n")
    console, now = Console(highlight=False, markup=False), datetime.now(UTC)
    traps = [trap_table(weakest_first(standings), now)] if standings else []
    for block in [*traps, *area_blocks(rows, standings)]:
        console.print(block)
        console.print()
    if standings:
        console.print(f"{outlook(standings.values(), now)}\n")
    if not blueprint:
        click.echo("For the areas of Exam SRM and their weights, add --blueprint srm.")
    area = max(rows, key=lambda row: row.need).area
    click.echo(f"Drill next: {area.title}, with: {drill_command(area)}")
