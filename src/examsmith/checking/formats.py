"""Whether a family's prose survives every format."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from examsmith.authoring import Form
from examsmith.checking.survey import WHOLE, Finding, Survey, prose
from examsmith.errors import InputError
from examsmith.model import Paper, Problem
from examsmith.rendering.prose import to_html, to_latex, to_markdown, to_text, to_typst

_CONVERTED = 40
_TYPESET = 3


def conversions(survey: Survey) -> Iterator[Finding]:
    for sample in survey.samples[:_CONVERTED]:
        figures = sample.whole.images
        for text in prose(sample.whole):
            try:
                for convert in (to_html, to_latex, to_markdown, to_typst):
                    convert(text, figures)
                raw = re.search(r"\\[A-Za-z(\[]\S*", to_text(text, figures))
                fault = f"raw LaTeX reaches the reader: {raw[0]}" if raw else ""
            except InputError as error:
                fault = str(error)
            if fault:
                source = _source_of(fault, sample.variant.form)
                yield Finding("format", f"{source}: {fault}", sample.picks(WHOLE), cause=source)


def _source_of(fault: str, form: Form) -> str:
    """The line of the template, or of the module, that is likest to the faulty formula."""
    commands = re.findall(r"\\[A-Za-z]{2,}", fault)
    lines = [
        (f"{file.name}, line {number}", line)
        for file in (form.source.with_name(form.template), form.source)
        if file.exists()
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
    ]
    # The cause comes last in the message, and names the command at fault.
    lines = [entry for entry in lines if commands and commands[-1] in entry[1]] or lines
    pieces = set(re.findall(r"\\?[A-Za-z]+|[^\w\s]", fault))
    return max(lines, key=lambda entry: sum(len(piece) for piece in pieces if piece in entry[1]))[0]


def typesetting(surveys: Sequence[Survey]) -> Iterator[Finding]:
    samples = [sample for survey in surveys for sample in survey.samples[:_TYPESET]]
    if samples and _failure([sample.whole for sample in samples]):
        for sample in samples:
            if failure := _failure([sample.whole]):
                yield Finding("format", failure, sample.picks(WHOLE))
                return


def _failure(problems: Sequence[Problem]) -> str | None:
    """Why a paper and key of these problems do not compile, as PDF and, if it is installed, by pdfLaTeX."""
    try:
        _documents(problems, "pdf")
        sources = _documents(problems, "tex")
    except InputError as error:
        return str(error)
    return next(filter(None, map(_pdflatex_error, sources)), None) if shutil.which("pdflatex") else None


def _documents(problems: Sequence[Problem], format: str) -> list[bytes]:
    from examsmith.rendering.documents import Layout, render_keys, render_papers

    papers = [Paper("", "", tuple(problems))]
    return [render(papers, Layout(title="Check"), format).content for render in (render_papers, render_keys)]


def _pdflatex_error(source: bytes) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "check.tex").write_bytes(source)
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "check.tex"]
        run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    error = re.search(r"^! .*", run.stdout, re.MULTILINE)
    # A package missing from this TeX installation is no fault of the family's.
    return f"pdfLaTeX: {error[0][2:]}" if error and "not found" not in error[0] else None
