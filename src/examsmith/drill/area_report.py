"""Where a student stands by area, as data and for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from examsmith.drill.areas import LATELY, AreaStanding, StudyArea
from examsmith.drill.report import plain_table
from examsmith.drill.standing import Standing


def areas_data(rows: Sequence[AreaStanding], standings: Mapping[str, Standing]) -> list[dict[str, Any]]:
    """The area to drill next is the one with the greatest `need`."""
    return [
        {
            "id": row.area.id,
            "title": row.area.title,
            "weight": row.area.weight or None,
            "answered": row.answered,
            "right": row.right,
            "need": round(row.need, 4),
            "missed": [standing.id for standing in _missed(row.area, standings)],
        }
        for row in rows
    ]


def percent(count: int, total: int) -> str:
    # Halves go up, as on the page.
    return f"{int(100 * count / total + 0.5)}%"


def area_table(rows: Sequence[AreaStanding], standings: Mapping[str, Standing], heading: str) -> Table:
    """`heading` is that of the share right."""
    weighted = any(row.area.weight for row in rows)
    table = plain_table()
    table.add_column("Area" if weighted else "Topic", overflow="fold")
    for title in ["Weight"] * weighted + [heading]:
        table.add_column(title, justify="right", no_wrap=True)
    table.add_column("Next", overflow="fold")
    for area, right, answered in rows:
        share = f"{percent(right, answered)} ({right} of {answered})" if answered else "no answers"
        cells = [area.title, *[area.weight] * weighted, share, _next_in(area, standings)]
        table.add_row(*map(Text, cells))
    return table


def area_blocks(rows: Sequence[AreaStanding], standings: Mapping[str, Standing]) -> Iterator[RenderableType]:
    yield Text("Where do I stand?", "bold")
    yield area_table(rows, standings, "Right lately")
    meaning = f"Lately is your last {LATELY} answers in each, and right is without a hint."
    yield Text(f"{meaning}\nThis is no forecast of an exam result.", "dim")


def _missed(area: StudyArea, standings: Mapping[str, Standing]) -> list[Standing]:
    missed = [standings[trap] for trap in area.traps if trap in standings and standings[trap].missed]
    return sorted(missed, key=lambda standing: standing.card.due)


def _next_in(area: StudyArea, standings: Mapping[str, Standing]) -> str:
    if missed := _missed(area, standings):
        return missed[0].title
    unseen = sum(trap not in standings or not standings[trap].judged for trap in area.traps)
    return f"{unseen} of {len(area.traps)} traps to come" if unseen else "every trap avoided"
