import json

import click

from examsmith.cli.options import families_option, format_option, selection_argument
from examsmith.engine import Catalogue, Family


def _described(family: Family) -> dict[str, object]:
    return {
        "name": family.name,
        "topic": family.topic,
        "title": family.title,
        "givens": list(family.declared),
        "parts": family.parts,
        "traps": family.traps,
    }


def _details(family: Family) -> str:
    width = max(map(len, family.declared))
    lines = [f"{family.name} ({family.topic}): {family.title}", "  Givens:"]
    lines += [f"    {name:{width}}  {given.described}" for name, given in family.declared.items()]
    for heading, names in (("Parts", family.parts), ("Traps", family.traps)):
        lines.append(click.wrap_text(f"{heading}: {', '.join(names)}", 100, "  ", "    "))
    return "\n".join(lines)


@click.command("list")
@selection_argument
@format_option("text", "json")
@families_option
def command(names: tuple[str, ...], format: str, catalogue: Catalogue) -> None:
    """List the problem families by topic. Name some to see their givens, parts and traps."""
    families = catalogue.select(names)
    if format == "json":
        click.echo(json.dumps([_described(family) for family in families], indent=1, ensure_ascii=False))
    elif names:
        click.echo("\n\n".join(map(_details, families)))
    else:
        width = max(len(family.name) for family in families)
        for topic in catalogue.topics():
            click.secho(f"{topic}: {catalogue.topic_titles[topic]}", bold=True)
            for family in catalogue.select([topic]):
                click.echo(f"  {family.name:{width}}  {family.title}")
