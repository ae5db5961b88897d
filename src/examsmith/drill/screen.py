"""The terminal as a drill uses it: prose out, and one answer a line in."""

import contextlib
import io
import sys
from collections.abc import Sequence
from datetime import UTC, datetime

from rich.console import Console, RenderableType
from rich.text import Text

from examsmith.distributions import printed_table
from examsmith.drill.commands import SHORT, command_in, normal_entry
from examsmith.drill.tables import TABLES, text_blocks
from examsmith.interrupts import die_on_hangup
from examsmith.marking import Mark, mark
from examsmith.model import Part, Problem, TableName
from examsmith.rendering import terminal

_WIDEST = 100


class Quit(Exception):
    """The student typed q or Ctrl-C, or the input ended."""


class SolutionShown(Exception):
    """The student has seen the open question's solution, so the rest of it cannot count."""


def table_help(tables: Sequence[TableName]) -> str:
    ways = [f"{TABLES[name].command} for the {name.replace('f', 'F')} table" for name in tables]
    ways += ["z 1.25 for one entry"] if "normal" in tables else []
    ways += [f"{TABLES[name].command} 20 for one row" for name in tables if name != "normal"][:1]
    return f"Type {', '.join(ways)}." if ways else ""


def now() -> datetime:
    return datetime.now(UTC)


class Screen:
    def __init__(self, instructions: str) -> None:
        self._instructions = instructions
        self._console = Console(highlight=False)
        self._console.width = min(self._console.width, _WIDEST)
        self._missed: Problem | None = None
        self._in_mock = False
        self._interactive = sys.stdin.isatty()
        self._pauses = self._interactive and sys.stdout.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper) and not self._interactive:
            sys.stdin.reconfigure(encoding="utf-8", errors="replace")
        if self._interactive:
            die_on_hangup()
            # Importing it gives input() line editing. Windows has its own, and no such module.
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401

    def show(self, content: RenderableType) -> None:
        self._console.print(content)
        self._console.print()

    def say(self, text: str, style: str = "") -> None:
        self.show(Text(text, style))

    def instruct(self) -> None:
        self.say(f"{self._instructions}\nType r to see the question again.", "dim")

    def prose(self, markdown: str, problem: Problem) -> None:
        self.show(terminal.renderable(markdown, problem.images))

    def rule(self, title: str) -> None:
        self._console.rule(Text(title, "bold"), align="left", style="blue")
        self._console.print()

    def statement(self, heading: str, problem: Problem, *, in_mock: bool = False) -> None:
        """In a mock, the title and the tables that it needs would name the method."""
        self._in_mock = in_mock
        self.rule(heading if in_mock else f"{heading} · {problem.title}")
        if problem.statement:
            self.prose(problem.statement, problem)
        if problem.tables and not in_mock:
            self.say(table_help(problem.tables), "dim")

    def solution(self, problem: Problem) -> None:
        self.rule(f"Worked solution · {problem.title}")
        self.prose(problem.solution, problem)

    def note_miss(self, problem: Problem, *, parts_left: bool) -> None:
        self._missed = problem
        if parts_left:
            self.say("Go on, or type w to skip the rest and see the whole worked solution.", "dim")

    def offer_solution(self, problem: Problem, *, last: bool) -> None:
        if last and not self._pauses:
            self.solution(problem)
        else:
            self.say("Type w for that question's whole worked solution.", "dim")

    def part(self, problem: Problem, part: Part, label: str = "") -> None:
        terminal.print_part(problem, part, label, console=self._console)
        self._console.print()
        if part.select_all:
            self.say("Type the letter of every option that applies.", "dim")
        if part.kind == "vector" and not part.options:
            self.say("Put the whole answer on one line, with commas between numbers.", "dim")

    def ask(self, problem: Problem, part: Part, *, clock: str = "") -> tuple[str, Mark | None, bool]:
        """What was typed, its mark (None for a skip), and whether a hint was taken."""
        hinted = False
        while True:
            typed = self._line(f"{clock}> ")
            command, marked = command_in(typed), mark(part, typed)
            if typed.lower() in SHORT and marked.verdict != "unreadable":
                self.say(f"That could be an option or a command. Type the option's letter, or {command}.")
            elif command == "skip":
                return typed, None, hinted
            elif command == "hint":
                hinted = bool(part.hint) and not self._in_mock
                self.prose(f"**Hint.** {part.hint}" if hinted else "There is no hint here.", problem)
            elif command:
                self._obey(command, typed)
                if command == "solution" and self._missed is problem:
                    raise SolutionShown
                if command == "repeat" or (command == "solution" and self._missed):
                    self.statement("Back to the question", problem, in_mock=self._in_mock)
                    self.part(problem, part)
            elif marked.verdict in ("imprecise", "unreadable"):
                self.prose(f"{marked.message} This try is not counted. Type help for the commands.", problem)
            else:
                return typed, marked, hinted

    def pause(self) -> None:
        """Lets a student at a terminal read feedback before more pushes it off the screen."""
        while self._pauses:
            typed = self._line("Enter to go on, or q for the summary> ")
            if (command := command_in(typed)) is None or command == "skip":
                return
            self._obey(command, typed)

    def _obey(self, command: str, typed: str) -> None:
        if command == "quit":
            raise Quit
        if command == "help":
            self.instruct()
        elif command == "entry":
            self.say(normal_entry(typed))
        elif command.startswith("table"):
            _, letter, *df = command.split()
            self._table(next(name for name in TABLES if letter == TABLES[name].command), *map(int, df))
        elif command == "solution" and self._missed:
            self.solution(self._missed)
        elif command == "solution":
            self.say("A solution is offered after a miss, and in a mock's review.")

    def _table(self, name: TableName, df: int | None = None) -> None:
        table = printed_table(name)
        self.show(terminal.renderable(f"**{table.title}.** {table.note}"))
        for block in text_blocks(name, self._console.width, df):
            self.say(block)

    def _line(self, prompt: str) -> str:
        try:
            typed = input(prompt).strip()
        except EOFError:
            self._console.print("\n")
            raise Quit from None
        if not self._interactive:
            self._console.print(Text("".join(filter(str.isprintable, typed[:_WIDEST]))))
        self._console.print()
        return typed
