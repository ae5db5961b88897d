"""The history that `drill` and `progress` work on, and the command that goes on with it."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from click.core import ParameterSource

from examsmith.drill.areas import StudyArea
from examsmith.drill.database import UnusableHistory
from examsmith.drill.history import History
from examsmith.errors import InputError


@contextmanager
def history_at(path: Path | None) -> Iterator[History]:
    history = History(path)
    try:
        yield history
    except UnusableHistory as error:
        advice = " Name another file with --history." if error.path == history.path else ""
        raise InputError(f"{error}{advice}") from error


def drill_command(area: StudyArea) -> str:
    """With the options that it needs to find the same history and families."""
    context = click.get_current_context()
    paths = {"--families": context.params["folders"], "--quiz": context.params["quizzes"]}
    if context.get_parameter_source("history") == ParameterSource.COMMANDLINE:
        paths["--history"] = [context.params["history"]]
    options = [word for option, named in paths.items() for path in named for word in (option, str(path))]
    return shlex.join(["examsmith", "drill", *area.names, *options])
