"""A student's traps as data and as a table."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from examsmith.drill.history import History
from examsmith.drill.standing import Standing, weakest_first
from examsmith.drill.wording import due_in


def progress_data(history: History) -> dict[str, Any]:
    traps = [
        {
            "id": standing.id,
            "title": standing.title,
            "met": standing.met,
            "fell": standing.fell,
            "due": standing.card.due.isoformat(timespec="seconds"),
        }
        for standing in weakest_first(history.standings())
    ]
    return {"attempts": history.attempts(), "traps": traps}


def trap_table(standings: Iterable[Standing], now: datetime) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column("Trap", overflow="fold")
    table.add_column("Id", overflow="fold", style="dim")
    for heading in ("Met", "Fell for"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Due", no_wrap=True)
    for standing in standings:
        table.add_row(
            Text(standing.title),
            Text(standing.id),
            str(standing.met),
            str(standing.fell),
            due_in(standing.card.due, now),
            style="yellow" if standing.missed else None,
        )
    return table
