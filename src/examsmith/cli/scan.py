"""examsmith scan"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from examsmith.phrases import counted

if TYPE_CHECKING:
    from examsmith.scanning.job import Scanned

_WAITING_SHOWN = 20


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--format", "format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(folder: Path, files: tuple[Path, ...], format: str) -> None:
    """Read scanned answer sheets into DIR/scanned.csv.

    DIR is the folder that `examsmith build -f sheets` wrote. Each FILE is a PDF, TIFF, JPEG or PNG from a
    copier or a phone, with its pages in any order. An answer that a person must read is written as `?`.

    A later scan adds to the same file, and keeps what you have typed into it.
    """
    import msgspec

    from examsmith.scanning.job import scan
    from examsmith.workers import keep_freed_memory

    keep_freed_memory()
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=1, label="Reading", file=sys.stderr, hidden=hidden, show_pos=True) as bar:

        def advance(done: int, total: int) -> None:
            bar.length = total
            bar.update(done - bar.pos)

        scanned = scan(folder, files, advance)
    if format == "json":
        notices = [{"kind": notice.kind, "message": notice.text} for notice in scanned.notices]
        found = msgspec.to_builtins(scanned, enc_hook=str) | {"notices": notices}
        click.echo(json.dumps(found, ensure_ascii=False))
    else:
        click.echo(_summary(scanned))
    for notice in scanned.notices:
        click.echo(f"Note: {notice.text}", err=True)
    click.echo(f"Wrote {scanned.table}. Next: examsmith grade {folder} {scanned.table}", err=True)


def _summary(scanned: "Scanned") -> str:
    from examsmith.sheets.store import WRITTEN

    asides = [f"{scanned.blank:,} blank"] * bool(scanned.blank)
    asides += [f"{scanned.repeats:,} seen before and counted once"] * bool(scanned.repeats)
    read = f"Read {counted(scanned.sheets, 'sheet')} in {counted(scanned.pages, 'page')}"
    lines = [read + f" ({', '.join(asides)})" * bool(asides) + "."]
    written = sum(cell.doubt == WRITTEN for cell in scanned.waiting)
    if unread := [cell for cell in scanned.waiting if cell.doubt != WRITTEN]:
        lines.append(f"{counted(len(unread), 'answer')} to read yourself, and type in place of the ?:")
        lines += [f"  {c.student}  {c.part}: {c.doubt} ({c.picture})" for c in unread[:_WAITING_SHOWN]]
        if len(unread) > _WAITING_SHOWN:
            lines.append(
                f"  and {len(unread) - _WAITING_SHOWN:,} more. The grading report shows each one's picture."
            )
    if written:
        lines.append(f"{counted(written, 'written answer')} to mark: type the points in place of the ?.")
    return "\n".join(lines)
