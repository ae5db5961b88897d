import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from examsmith.cli.advice import refusing_with_flags, with_flags
from examsmith.errors import InputError, quoted
from examsmith.phrases import counted
from examsmith.quiz.options import FORMATS, BuildOptions
from examsmith.workers import usable_cores

_PATH = click.Path(path_type=Path)
_STEPS = 1000


class _Build(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Read `-f pdf md` as `-f pdf -f md`."""
        spelt_out: list[str] = []
        for word in args:
            if spelt_out[-2:-1] in (["-f"], ["--format"]) and word.lower() in FORMATS:
                spelt_out.append("-f")
            spelt_out.append(word)
        return super().parse_args(ctx, spelt_out)


def _formats(ctx: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> list[str]:
    return ",".join(texts).lower().replace(",", " ").split() or ["pdf"]


def _redraws(ctx: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> list[tuple[str, str]]:
    pairs = [text.rpartition(":")[::2] for text in texts]
    for text, pair in zip(texts, pairs, strict=True):
        if not all(pair):
            raise InputError(
                f"--redraw needs PAPER:PROBLEM, such as 00123:share or all:share, not {quoted(text)}"
            )
    return pairs


@contextlib.contextmanager
def _progress_bar() -> Iterator[Callable[[str, float], None]]:
    """One bar on a terminal's stderr: half for drawing and half for writing."""
    bar = click.progressbar(length=_STEPS, file=sys.stderr, hidden=not sys.stderr.isatty(), show_eta=False)
    done = 0.0

    def advance(stage: str, share: float) -> None:
        nonlocal done
        if stage != bar.label:
            done = _STEPS / 2 * (stage == "Writing")
        bar.label = stage
        done = min(done + share * _STEPS / 2, _STEPS if stage == "Writing" else _STEPS / 2)
        bar.update(round(done) - bar.pos)

    with bar:
        yield advance


@click.command("build", cls=_Build)
@click.argument("quiz_file", metavar="QUIZ.toml", type=_PATH)
@click.option(
    "-o", "--output", "folder", metavar="DIR", type=_PATH, required=True, help="The folder to build into."
)
@click.option("--roster", metavar="FILE", type=_PATH, help="A class list: a paper for each student.")
@click.option(
    "--versions", metavar="N", type=int, help="N sets of numbers, for the roster to share or with no names."
)
@click.option(
    "-f",
    "--format",
    "formats",
    metavar="FORMAT",
    multiple=True,
    callback=_formats,
    help=f"One or more of {', '.join(FORMATS)}.  [default: pdf]",
)
@click.option("--id-column", metavar="HEADING", help="The roster's column of ids.")
@click.option("--name-column", metavar="HEADING", help="The roster's column of names.")
@click.option(
    "--include", metavar="STATUS", multiple=True, help="A role or status on the roster that gets a paper."
)
@click.option("--exclude", metavar="STATUS", multiple=True, help="A role or status that gets none.")
@click.option(
    "--renamed",
    metavar="PAPER",
    multiple=True,
    help="This paper's student is the same, under another name or id.",
)
@click.option("--spares", metavar="N", type=int, default=0, help="Have N spare papers, for make-ups.")
@click.option(
    "--redraw",
    metavar="PAPER:PROBLEM",
    multiple=True,
    callback=_redraws,
    help="Veto one variant and draw another. all:PROBLEM does so on every paper.",
)
@click.option("--split", is_flag=True, help="Also write a paper and a key for each student.")
@click.option(
    "--duplex/--no-duplex", default=None, help="Start each paper on a new two-sided sheet.  [default: on]"
)
@click.option("--replace", is_flag=True, help="Let recorded papers change. The old record is kept.")
@click.option(
    "--canvas-versions/--no-canvas-versions",
    default=None,
    help="One Canvas quiz for each paper, not random groups.",
)
@click.option(
    "--attach-sheets/--no-attach-sheets",
    default=None,
    help="With -f sheets, also write each paper followed by its answer sheet.",
)
@click.option(
    "--templates", metavar="DIR", type=_PATH, help="Your own document templates. A rebuild remembers them."
)
@click.option("--no-templates", is_flag=True, help="Go back to the built-in templates.")
@click.option(
    "--families",
    metavar="DIR",
    type=_PATH,
    multiple=True,
    help="A folder of your own families. Its code is run.",
)
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(min=1),
    default=usable_cores,
    help="The most cores to use for a large class.  [default: up to 4]",
)
def command(quiz_file: Path, folder: Path, **options: Any) -> None:
    """Build a paper for each student, with keys, a response sheet and the record that grading needs.

    Building into the same folder again keeps every paper in it, and adds those of late students.
    """
    from examsmith.quiz.build import build_quiz

    options["templates"] = False if options.pop("no_templates") else options["templates"]
    with refusing_with_flags(), _progress_bar() as progress:
        built = build_quiz(quiz_file, folder, BuildOptions(**options), progress)
    for notice in built.notices:
        click.echo(with_flags(notice), err=True)
    names = dict.fromkeys(file.relative_to(folder).parts[0] for file in built.files)
    click.echo(f"{counted(len(built.record.papers), 'paper')} in {folder}: {', '.join(names)}", err=True)
