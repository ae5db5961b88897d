"""Reporting a fault in an author's module or template by its file and line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from examsmith.errors import FamilyFault, InputError

# For a beginner's commonest slips, by a piece of Python's own message.
_ADVICE = {
    "for ^:": "Write a power as x ** 2",
    "'Answer'": "A part gives an answer, whose number is part(g).value",
    "'NoneType' object has no attribute 'value'": "Does that part end with `return`?",
    "'NoneType' object has no attribute": "Does `sample` end with `return`?",
    "and 'str'": "In a template, a filter takes only the last term: write (a + b)|money",
    "'len' is undefined": "In a template, write xs|length",
    "'enumerate' is undefined": "In a template's loop, loop.index counts from 1",
    "unexpected char '\\\\'": r"LaTeX cannot go in a tag. Is a << left open? For much less, write \ll",
    "'method'": "A method of the givens needs @property above it, or () after it",
}


@contextmanager
def blaming(source: Path, *, passing: tuple[type[Exception], ...] = (InputError,)) -> Iterator[None]:
    """Turn any failure into a FamilyFault at the deepest line of the author's that it passed through."""
    try:
        yield
    except passing:
        raise
    except Exception as error:
        import traceback

        place = str(source)
        for frame, line in traceback.walk_tb(error.__traceback__):
            file = frame.f_code.co_filename
            if file.endswith(".j2") or Path(file).parent == source.parent:
                place = f"{file}, line {line}"
        cause = str(error)
        if isinstance(error, SyntaxError):
            place, cause = f"{error.filename}, line {error.lineno}", error.msg
        cause += next((f". {advice}" for sign, advice in _ADVICE.items() if sign in cause), "")
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise FamilyFault(f"{place}: {kind}{cause}") from error
