"""What the terminal shows after an answer."""

from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from examsmith.drill.key_text import key_text
from examsmith.marking import Mark
from examsmith.model import Part, Problem
from examsmith.rendering import terminal


def feedback(problem: Problem, part: Part, marked: Mark | None, working: str) -> RenderableType:
    """The verdict. After a miss or a skip, also the answer and the working that leads to it."""
    if marked and marked.verdict == "right":
        line = Table.grid(Column(min_width=8), Column(), padding=(0, 1))
        line.add_row(
            Text("✓ Right:", "bold green", no_wrap=True), terminal.renderable(key_text(part), problem.images)
        )
        return line
    traps = {trap.id: trap for trap in part.traps if marked and trap.id in marked.traps}.values()
    title, style = ("Not right", "red") if marked else ("Not answered", "dim")
    if traps:
        title, style = f"Trap: {'; '.join(trap.title for trap in traps)}", "yellow"
    diagnosis = [marked.message, *(trap.remedy for trap in traps)] if marked else []
    text = "\n\n".join([*diagnosis, f"**Answer:** {key_text(part)}", working])
    body = terminal.renderable(text, problem.images)
    return Panel(body, title=Text(title, f"bold {style}"), title_align="left", border_style=style)
