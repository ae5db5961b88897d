import click
import msgspec

from examsmith.cli.options import assignments, format_option, pick_options
from examsmith.cli.show import print_with_seed
from examsmith.engine import Request, draw, fresh_seed
from examsmith.marking import mark
from examsmith.model import part_label


def _by_name(answers: dict[str, str], request: Request, seed: str) -> dict[str, str]:
    """A part also goes by the letter that `show` prints."""
    if answers.keys() <= set(request.family.parts):
        return answers
    names = {part_label(index): part.name for index, part in enumerate(draw(request, seed).parts)}
    names |= {f"({name})": name for name in request.family.parts}
    named = (f"{names.get(f'({key.lower()})', key)}={text}" for key, text in answers.items())
    return assignments("--answer", tuple(named))


@click.command("mark")
@pick_options
@click.option(
    "--answer",
    "answers",
    multiple=True,
    required=True,
    metavar="PART=TEXT",
    callback=lambda ctx, parameter, texts: assignments("--answer", texts),
    help="An answer as a student typed it. PART is a name or a printed letter. Repeatable.",
)
@format_option("text", "json")
def command(request: Request, seed: str | None, answers: dict[str, str], format: str) -> None:
    """Mark answers to the problem that `show` prints for the same options, and name the mistakes."""
    seed = fresh_seed() if seed is None else seed
    answers = _by_name(answers, request, seed)
    problem = draw(request, seed, extra_parts=list(answers))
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
            advice = dict.fromkeys(trap.remedy for trap in part.traps if trap.id in found.traps)
            message = "" if found.verdict == "right" else " ".join([found.message, *advice])
            print_markdown(f"{answer}: **{verdict}**. {message}")
