"""examsmith worksheet"""

from pathlib import Path
from typing import Any

import click

from examsmith.cli import options
from examsmith.engine import Request
from examsmith.errors import InputError
from examsmith.model import PAPER_SIZES
from examsmith.worksheets import DEFAULT_TITLE, MAX_PROBLEMS, write_worksheet


@click.command("worksheet")
@options.selection_argument
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, MAX_PROBLEMS),
    default=8,
    show_default=True,
    help="How many problems.",
)
@options.seed_option
@options.difficulty_option
@options.trap_option
@options.choices_option
@options.ranges_option
@options.explain_option
@options.set_option
@options.parts_option
@click.option("--title", default=DEFAULT_TITLE, show_default=True, help="The heading of the first page.")
@click.option("--paper", type=options.Named("paper size", PAPER_SIZES), default="letter", show_default=True)
@click.option("--z-table", is_flag=True, help="Add a table of the standard normal distribution.")
@click.option(
    "--templates",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A folder of your own document templates.",
)
@click.option("--weak", is_flag=True, help="Aim at the traps that you fell for in drills.")
@options.history_option
@options.families_option
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    default="worksheet.pdf",
    show_default=True,
    help="A .pdf, .md, .tex, .html or .docx file.",
)
def command(weak: bool, history: Path | None, **chosen: Any) -> None:
    """Write a worksheet, and beside it a key with worked solutions.

    With no family or topic it mixes them all. --set and --parts need a single family.
    """
    if weak:
        chosen["requests"] = _weak_requests(history, chosen)
    worksheet = write_worksheet(**chosen)
    for note in worksheet.notes:
        click.echo(note, err=True)
    click.echo(f"Wrote {worksheet.path} and {worksheet.key_path} (seed {worksheet.seed}).", err=True)


def _weak_requests(history: Path | None, chosen: dict[str, Any]) -> list[Request]:
    from examsmith.drill.history import History
    from examsmith.drill.weak import weak_requests

    if chosen["trap"] or chosen["pins"] or chosen["parts"]:
        raise InputError("--weak chooses the traps and the parts: leave out --trap, --set and --parts")
    form = {name: chosen[name] for name in ("difficulty", "choices", "ranges", "explain")}
    requests = [Request(family, **form) for family in chosen["catalogue"].select(chosen["names"])]
    return weak_requests(requests, History(history), chosen["count"])
