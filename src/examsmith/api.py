"""Problems in Python: generate, mark and render. The commands rest on the same engine."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from examsmith import marking
from examsmith.engine import Catalogue, Family, Request, draw_distinct, fresh_seed
from examsmith.errors import unknown
from examsmith.marking import Mark
from examsmith.model import Difficulty, Problem, Trap


class Pick(TypedDict, total=False):
    """What picks a problem, named as the options of `examsmith show` are."""

    seed: str | int | None
    difficulty: Difficulty
    set: Mapping[str, Any]
    parts: Sequence[str] | Literal["all"]
    explain: bool
    choices: int | None
    ranges: bool
    trap: str | None
    families: str | Path | None


def _catalogue(families: str | Path | None) -> Catalogue:
    return Catalogue([Path(families)] if families else [])


def list_families(families: str | Path | None = None) -> list[Family]:
    """Every family, with those in the folder `families` if one is named."""
    return _catalogue(families).families()


def list_traps(families: str | Path | None = None) -> list[Trap]:
    return _catalogue(families).traps()


def generate(family: str | Family, **pick: Unpack[Pick]) -> Problem:
    """One problem. With no seed a fresh one is drawn, and kept as `Problem.seed`."""
    return generate_many(family, 1, **pick)[0]


def generate_many(family: str | Family, count: int, **pick: Unpack[Pick]) -> list[Problem]:
    """Problems with distinct givens."""
    options: dict[str, Any] = dict(pick)
    for name in options:
        if name not in Pick.__annotations__:
            raise unknown("option", name, Pick.__annotations__)
    folder, seed, parts = options.pop("families", None), options.pop("seed", None), options.pop("parts", ())
    request = Request(
        _catalogue(folder).family(family) if isinstance(family, str) else family,
        pins=options.pop("set", {}),
        parts=parts.replace(",", " ").split() if isinstance(parts, str) else parts,
        **options,
    )
    return draw_distinct(request, fresh_seed() if seed is None else str(seed), count)


def mark(problem: Problem, answers: Mapping[str, object]) -> dict[str, Mark]:
    """The verdict on each answer, by the name of its part. Text is read as a student's, never run."""
    parts = {part.name: part for part in problem.parts}
    for name in answers:
        if name not in parts:
            raise unknown("part", name, parts, f"this {problem.family} problem")
    return {name: marking.mark(parts[name], str(answer)) for name, answer in answers.items()}


def render(problem: Problem, format: Literal["text", "md", "html", "tex"] = "text", key: bool = False) -> str:
    """The question as a fragment in this format; with `key`, its answers and worked solution too."""
    from examsmith.rendering import problems, prose

    writers = {"text": prose.to_text, "md": prose.to_markdown, "html": prose.to_html, "tex": prose.to_latex}
    if format not in writers:
        raise unknown("format", format, writers)
    texts = [problems.question_prose(problem), *([problems.key_prose(problem)] if key else [])]
    return str(writers[format]("\n\n".join(texts), problem.figures))
