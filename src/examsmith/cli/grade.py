"""examsmith grade"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from examsmith.grading import Attempt, Results

_TRAPS_SHOWN = 3


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("responses", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("-o", "--output", metavar="OUT", type=click.Path(path_type=Path), help="[default: DIR/graded]")
@click.option("--split", is_flag=True, help="Also write a feedback file for each student.")
@click.option(
    "--attempt",
    type=click.Choice(["first", "last", "best"]),
    help="Which attempt counts, for a student who has several.",
)
@click.option("--column", metavar="HEADING", help="The gradebook column to fill. [default: the quiz's title]")
@click.option(
    "--provisional", is_flag=True, help="Put totals in the gradebook while parts still wait for a mark."
)
@click.option("--format", "format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(
    folder: Path,
    responses: tuple[Path, ...],
    output: Path | None,
    split: bool,
    attempt: "Attempt | None",
    column: str | None,
    provisional: bool,
    format: str,
) -> None:
    """Grade a class and report its traps.

    DIR is the folder that `examsmith build` wrote. RESPONSES is its response sheet as CSV or .xlsx, Canvas's
    student analysis, Moodle's responses report or ZipGrade's export; give several to grade them together.

    To change a mark or drop a part, say so in DIR/overrides.toml and grade again.
    """
    from examsmith.grading import grade
    from examsmith.quiz.record import GRADED_NAME

    output = output or folder / GRADED_NAME
    results = grade(
        folder,
        responses,
        output,
        split=split,
        attempt=attempt,
        column=column,
        provisional=provisional,
    )
    click.echo(json.dumps(results.as_json(), ensure_ascii=False) if format == "json" else _summary(results))
    for notice in results.notices:
        click.echo(f"Note: {notice}", err=True)
    click.echo(f"Wrote grades.csv, gradebook.csv and feedback.pdf. Open {output / 'report.html'}", err=True)


def _summary(results: "Results") -> str:
    present = results.present
    absent = len(results.students) - len(present)
    lines = [
        f"Graded {len(present):,} of {len(results.students):,} students"
        + f" ({absent:,} absent)" * bool(absent)
        + "."
    ]
    if scores := results.scores:
        lines.append(
            f"Mean {scores.mean:.0%}, median {scores.median:.0%}, from {scores.low:.0%} to {scores.high:.0%}."
        )
    if caught := [trap for trap in results.traps if trap.fell][:_TRAPS_SHOWN]:
        lines.append("The traps that caught the most:")
        lines += [f"  {t.rate:4.0%}  {t.title} ({t.id}): {len(t.fell):,} of {t.met:,}" for t in caught]
    return "\n".join(lines)
