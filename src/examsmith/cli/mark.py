import click
import msgspec

from examsmith.cli.options import assignments, format_option, pick_options
from examsmith.cli.show import print_with_seed
from examsmith.engine import Request, draw, fresh_seed
from examsmith.marking import mark
from examsmith.model import part_label


@click.command("mark")
@pick_options
@click.option(
    "--answer",
    "answers",
    multiple=True,
    required=True,
    metavar="PART=TEXT",
    callback=lambda ctx, parameter, texts: assignments("--answer", texts),
    help="An answer as a student typed it. Repeatable.",
)
@format_option("text", "json")
def command(request: Request, seed: str | None, answers: dict[str, str], format: str) -> None:
    """Mark answers to the problem that `show` prints for the same options, and name the mistakes."""
    problem = draw(request, fresh_seed() if seed is None else seed, extra_parts=list(answers))
    marks = {part.name: mark(part, answers[part.name]) for part in problem.parts if part.name in answers}
    if format == "json":
        click.echo(msgspec.json.encode(marks))
        return
    from examsmith.rendering.prose import escape_markdown
    from examsmith.rendering.terminal import print_markdown

    print_with_seed(problem, key=False)
    for index, part in enumerate(problem.parts):
        if found := marks.get(part.name):
            verdict = f"trap ({found.trap})" if found.trap else found.verdict
            answer = escape_markdown(f"{part_label(index)} {part.name} = {answers[part.name][:200]}")
            advice = [trap.remedy for trap in part.traps if trap.id == found.trap][:1]
            message = "" if found.verdict == "right" else " ".join([found.message, *advice])
            print_markdown(f"{answer}: **{verdict}**. {message}")
