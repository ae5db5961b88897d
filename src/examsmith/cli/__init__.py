"""The `examsmith` command. Each subcommand is a module here that parses, calls and prints."""

import importlib
import io
import os
import sys
from typing import Any

import click

from examsmith import __version__
from examsmith.errors import InputError, unknown
from examsmith.interrupts import stopping_tidily

# Listed here so that --help imports none of them. Each module holds a `command`.
COMMANDS = {
    "list": "List the problem families.",
    "traps": "Describe the named mistakes.",
    "show": "Print a problem.",
    "mark": "Mark typed answers and name the mistakes.",
    "worksheet": "Write a worksheet and its key.",
    "open": "Compose, build and mark quizzes in a browser.",
    "init": "Write a quiz file to start from.",
    "build": "Build a paper for each student, with keys.",
    "scan": "Read scanned answer sheets.",
    "grade": "Grade a class and report its traps.",
    "term": "Follow traps over a term, and write remedial sheets.",
    "drill": "Practise traps in the terminal or on a web page.",
    "progress": "Show the traps met in drills, and what is due.",
    "new": "Write a problem family to start from.",
    "check": "Review families for faults.",
}
# As shells report SIGINT and SIGPIPE. Click gives 1 for both, which here means that `check` found a fault.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _BadInput(click.ClickException):
    exit_code = 2


class _Text(click.types.StringParamType):
    """Text is the same in any locale, so that a seed gives the same problems everywhere."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return str(value).encode(errors="surrogateescape").decode()
        except UnicodeError:
            self.fail("it is not UTF-8 text. Type it again, or leave out its accents.", param, ctx)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise click.UsageError(str(unknown("command", cmd_name, COMMANDS)), ctx)
        command: click.Command = importlib.import_module(f"examsmith.cli.{cmd_name}").command
        for parameter in command.params:
            if parameter.type is click.STRING:
                parameter.type = _Text()
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with stopping_tidily():
                return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from error
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(_INTERRUPTED)
        except (BrokenPipeError, SystemExit) as stop:
            # Rich turns a closed pipe into an exit of its own.
            if isinstance(stop, SystemExit) and not isinstance(stop.__context__, BrokenPipeError):
                raise
            discard_output()
            ctx.exit(_PIPE_CLOSED)
        except RuntimeError as error:
            from concurrent.futures import BrokenExecutor

            if not isinstance(error, BrokenExecutor):
                raise
            raise _BadInput("a worker process was killed, perhaps for lack of memory") from error
        except OSError as error:
            discard_output()
            place = error.filename or "cannot write the output or a temporary file"
            raise _BadInput(f"{place}: {error.strerror or error}") from error


def discard_output() -> None:
    """Python would try again at exit to write what is waiting, and complain."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="examsmith")
def main() -> None:
    """Exam-practice problems for statistical learning that know their own traps.

    Start with: examsmith worksheet
    """
    from examsmith.workers import collect_seldom, forking

    collect_seldom()
    click.get_current_context().with_resource(forking(True))
    # Nothing here gains from numpy's threads, and a process that has any cannot be forked.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The threads that feed Typst and the other cores would wait 5 ms for the interpreter at every step.
    sys.setswitchinterval(0.0003)
    # The same bytes on every machine, whatever its locale and line ending.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
