import json
from datetime import UTC, datetime
from pathlib import Path

import click

from examsmith.cli.options import format_option, history_option
from examsmith.phrases import counted


@click.command("progress")
@history_option
@format_option("text", "json")
def command(history: Path | None, format: str) -> None:
    """Show each trap met in drills, the weakest first: times met, times fallen for, and when it is due."""
    from examsmith.drill.history import History
    from examsmith.drill.report import outlook, progress_data, trap_table

    record = History(history)
    if format == "json":
        click.echo(json.dumps(progress_data(record), ensure_ascii=False))
        return

    from rich.console import Console

    from examsmith.drill.standing import weakest_first

    if not (attempts := record.attempts()):
        click.echo(f"There are no answers in {record.path} yet. Start with: examsmith drill")
        return
    click.echo(f"{counted(attempts, 'answer')} marked, in {record.path}\n")
    standings, now = weakest_first(record.standings()), datetime.now(UTC)
    console = Console(highlight=False, markup=False)
    console.print(trap_table(standings, now))
    console.print(f"\n{outlook(standings, now)}")
