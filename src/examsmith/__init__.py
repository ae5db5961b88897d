"""Exam-practice problems that know the wrong answers their traps produce."""

import importlib
from typing import TYPE_CHECKING, Any

__version__ = "0.4.3"

if TYPE_CHECKING:
    from examsmith.api import generate, generate_many, list_families, list_traps, mark, render
    from examsmith.engine import Catalogue
    from examsmith.errors import InputError
    from examsmith.grading import grade
    from examsmith.marking import Mark
    from examsmith.model import Part, Problem
    from examsmith.quiz.build import build_quiz
    from examsmith.quiz.options import BuildOptions
    from examsmith.worksheets import write_worksheet

__all__ = [
    "BuildOptions",
    "Catalogue",
    "InputError",
    "Mark",
    "Part",
    "Problem",
    "build_quiz",
    "generate",
    "generate_many",
    "grade",
    "list_families",
    "list_traps",
    "mark",
    "render",
    "write_worksheet",
]

# Each name loads on first use, so that `--help` and `grade` pay for none of the rest.
_HOMES = {
    "BuildOptions": "quiz.options",
    "Catalogue": "engine",
    "InputError": "errors",
    "Mark": "marking",
    "Part": "model",
    "Problem": "model",
    "build_quiz": "quiz.build",
    "grade": "grading",
    "write_worksheet": "worksheets",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'examsmith' has no attribute {name!r}")
    importlib.import_module("examsmith.notebook")
    return getattr(importlib.import_module(f"examsmith.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
