"""examsmith grade"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from examsmith.cli.advice import refusing_with_flags, with_flags

if TYPE_CHECKING:
    from examsmith.grading import Results

_TRAPS_SHOWN = 3


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("responses", nargs=-1, type=click.Path(path_type=Path))
@click.option("-o", "--output", metavar="OUT", type=click.Path(path_type=Path), help="[default: DIR/graded]")
@click.option("--split", is_flag=True, help="Also write a feedback file for each student.")
@click.option(
    "--attempt",
    type=click.Choice(["first", "last", "best"]),
    help="Which attempt counts, for a student who has several.",
)
@click.option(
    "--earlier",
    type=click.Choice(["keep", "replace"]),
    help="What becomes of earlier answers, where grade asks whether these correct them.",
)
@click.option(
    "--column",
    metavar="HEADING",
    help="The gradebook column to fill. [default: the last run's, or a new one]",
)
@click.option(
    "--provisional", is_flag=True, help="Put totals in the gradebook while parts still wait for a mark."
)
@click.option("--fresh", is_flag=True, help="Set aside the answers that were graded before.")
@click.option("--format", "format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(folder: Path, format: str, **options: Any) -> None:
    """Grade a class and report its traps.

    DIR is the folder that `examsmith build` wrote. RESPONSES is its response sheet as CSV or .xlsx, Canvas's
    student analysis, Moodle's responses report or ZipGrade's export; give several to grade them together.
    They add to the answers graded before, so a makeup needs only its own file, and a regrade none.

    To change a mark or drop a part, say so in DIR/overrides.toml and grade again.
    """
    from examsmith.grading import grade

    with refusing_with_flags():
        results = grade(folder, **options)
    notices = [str(with_flags(notice)) for notice in results.notices]
    if format == "json":
        click.echo(json.dumps(results.as_json() | {"notices": notices}, ensure_ascii=False))
    else:
        click.echo(_summary(results))
    for notice in notices:
        click.echo(f"Note: {notice}", err=True)
    report = results.output / "report.html"
    click.echo(f"Wrote grades.csv, gradebook.csv and feedback.pdf. Open {report}", err=True)


def _summary(results: "Results") -> str:
    from examsmith.grading.results import percent

    present = results.present
    absent = len(results.students) - len(present)
    lines = [
        f"Graded {len(present):,} of {len(results.students):,} students"
        + f" ({absent:,} absent)" * bool(absent)
        + "."
    ]
    if scores := results.scores:
        mean, median, low, high = map(percent, (scores.mean, scores.median, scores.low, scores.high))
        lines.append(f"Mean {mean}, median {median}, from {low} to {high}.")
    if caught := [trap for trap in results.traps if trap.fell][:_TRAPS_SHOWN]:
        lines.append("The traps that caught the most:")
        lines += [f"  {percent(t.rate):>4}  {t.title} ({t.id}): {len(t.fell):,} of {t.met:,}" for t in caught]
    return "\n".join(lines)
