"""Compiling Typst, which makes PDFs with no TeX, and knowing what its fonts can print."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from pathlib import Path

import typst

from examsmith.errors import InputError, quoted
from examsmith.rendering.math.typst import typst_string
from examsmith.rendering.prose.parsing import one_line
from examsmith.workers import results_of

_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH")


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


@lru_cache(maxsize=4096)
def _prints(text: str, system: bool) -> bool:
    """An ordinary PDF shows a missing glyph as a box and says nothing; PDF/A refuses it."""
    probe = f'#set text(font: ("New Computer Modern", "New Computer Modern Math"))\n#{typst_string(text)}'
    try:
        typst.compile(
            probe.encode(), font_paths=_fonts(system), pdf_standards="a-2b", timestamp=0, pdf_tags=False
        )
    except typst.TypstError:
        return False
    return True


def _unusual(text: str) -> list[str]:
    """Its characters beyond Latin-1, which the bundled fonts hold whole."""
    return sorted(c for c in set(text) if c > "ÿ" and c.isprintable())


def _missing(characters: list[str], system: bool = True) -> list[str]:
    if (
        not characters
        or _prints(" ".join(characters), False)
        or (system and _prints(" ".join(characters), True))
    ):
        return []
    half = len(characters) // 2
    return _missing(characters[:half], system) + _missing(characters[half:], system) if half else characters


def unprintable(names: Iterable[str]) -> list[str]:
    """Those of the names that no font on this machine can print."""
    names = list(names)
    characters = _unusual("".join(names))
    # Asked elsewhere, since a process cannot be copied once Typst has started its threads in it.
    missing = set(results_of([partial(_missing, characters)])[0] if characters else ())
    return [name for name in names if not missing.isdisjoint(name)]


def font_advice(text: str) -> str:
    """Which fonts to install to print this text, as a sentence."""
    scripts = dict.fromkeys(
        unicodedata.name(c, "?").split()[0] for c in _missing(_unusual(text)) if c.isalpha()
    )
    fonts = dict.fromkeys(
        "Noto Sans CJK" if script.startswith(_EAST_ASIAN) else f"Noto Sans {script.title()}"
        for script in scripts
    )
    return f"Install the font {' and '.join(fonts) or 'Noto Sans Symbols or Noto Emoji'}."


def typst_text(text: str) -> str:
    """Markup that prints plain text, such as a name, as typed."""
    return f"#{typst_string(one_line(text))};"


def typst_pdf(pdf: bytes) -> str:
    """Arguments for Typst's `image`. It reads the numbers several times faster as JSON than as code."""
    return f'bytes(json(bytes("{list(pdf)}"))), format: "pdf"'


def _compiler(source: str, root: Path | None, tagged: bool = False) -> typst.Compiler:
    characters = _unusual(source)
    if missing := "".join(_missing(characters)):
        raise InputError(f"no font on this machine can print {quoted(missing)}. {font_advice(missing)}")
    # Scanning the system's fonts is slow. A department's template may name one of them.
    system = root is not None or (bool(characters) and not _prints(" ".join(characters), False))
    # A department's copy of prose.typ.j2 may read this.
    inputs = {"tagged": "yes" if tagged else "no"}
    return typst.Compiler(source.encode(), root=root, font_paths=_fonts(system), sys_inputs=inputs)


def _fault(error: typst.TypstError, source: str, templates: Path | None) -> InputError:
    """Typst knows the line of the source that a template wrote; this finds that line in the template."""
    found = re.search(r"(\d+) │ ", error.diagnostic)
    lines = source.split("\n")
    faulty = lines[int(found[1]) - 1].strip() if found and int(found[1]) <= len(lines) else ""
    for path in sorted(templates.glob("*.typ.j2")) if templates and faulty else ():
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
            literal = re.split(r"<<.*?>>|<%.*?%>", line.strip())
            if any(literal) and re.fullmatch(".*".join(map(re.escape, literal)), faulty):
                return InputError(f"{path}, line {number}: Typst: {error.message}")
    return InputError(f"Typst cannot typeset {quoted(faulty, 200)}: {error.message}")


def compile_pdf(source: str, templates: Path | None = None, *, tagged: bool = False) -> bytes:
    """With pictures from `templates`. Tags, for screen readers, take time. Keep it short, to save memory."""
    compiler = _compiler(source, templates, tagged)
    try:
        pdf = compiler.compile(format="pdf", pdf_tags=tagged)
    except typst.TypstError as error:
        raise _fault(error, source, templates) from error
    # Typst holds on to a layout until ten more documents have been compiled, and that slows them.
    for _ in range(10):
        compiler.compile(b"", format="svg")
    assert isinstance(pdf, bytes)
    return pdf
