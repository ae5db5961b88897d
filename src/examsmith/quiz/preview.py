"""A quiz file's problems, used apart from a build."""

from pathlib import Path

from msgspec.structs import replace

from examsmith.engine import Catalogue, Family
from examsmith.errors import InputError
from examsmith.model import Problem
from examsmith.questions.fields import at
from examsmith.questions.problems import own_problem
from examsmith.quiz.drawing import one_variant
from examsmith.quiz.overlay import Overlay
from examsmith.quiz.quizfile import read_quiz
from examsmith.quiz.sources import Source, check_prose, load_sources


def preview_source(source: Source, seed: str, catalogue: Catalogue | None = None) -> Problem:
    """One variant. With this seed in its table, every paper has it. A FieldError starts inside the table."""
    with at():
        check_prose(source)
        if source.own and source.is_fixed:
            problem = own_problem(source.own, seed)
        else:
            request = source.request(catalogue or Catalogue(), seed)
            problem = one_variant(source, request, source.entry.seed or seed)
        return Overlay(source, problem, {})(replace(problem, id=source.entry.id))


def quiz_families(path: Path) -> list[Family]:
    """A family for each question that has `vary`. No code is run, not even that of the file's `families`."""
    from examsmith.questions.varying import VaryingFamily

    families: list[Family] = []
    for source in load_sources(read_quiz(path), path):
        if source.own and not source.is_fixed:
            with source.placed():
                families.append(VaryingFamily(source.own))
    if not families:
        raise InputError(f"{path} has no question with `vary`")
    return families
