import shlex
from pathlib import Path

import click

from examsmith.cli import discard_output
from examsmith.cli.options import families_option, selection_argument
from examsmith.engine import MAX_COUNT, Catalogue
from examsmith.errors import InputError
from examsmith.files.writing import write_files


@click.command("check")
@selection_argument
@click.option(
    "--variants",
    type=click.IntRange(20, MAX_COUNT),
    default=200,
    show_default=True,
    help="How many to draw at each difficulty.",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Also write an HTML report with plots.")
@families_option
def command(names: tuple[str, ...], variants: int, output: Path | None, catalogue: Catalogue) -> None:
    """Review families for crashes, repeats, dead or colliding traps, guessable keys and bad formulas.

    With no name it reviews the families in --families, or else all of them. It exits 1 on a fault.
    """
    from examsmith.checking.report import as_html, as_text
    from examsmith.checking.review import review_all

    if output and output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{output}: the report is a web page, so its name must end in .html")
    families = catalogue.select(names) if names else catalogue.from_folders or catalogue.families()
    show = shlex.join(["examsmith", "show", *(a for f in catalogue.folders for a in ("--families", str(f)))])
    reviews = []
    for review in review_all(catalogue, families, variants):
        try:
            click.echo(as_text(review, show))
        except BrokenPipeError:
            # After `| head`, a report is still wanted.
            if not output:
                raise
            discard_output()
        reviews.append(review)
    if output:
        write_files({output: as_html(reviews, show)})
        click.echo(f"Wrote {output}", err=True)
    if any(review.faults for review in reviews):
        raise click.exceptions.Exit(1)
