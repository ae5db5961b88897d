"""What the page's script is given: each problem's prose as HTML and what marks it, and their index."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from examsmith.distributions import printed_table
from examsmith.drill.areas import study_areas
from examsmith.drill.attempt import statements, tested
from examsmith.drill.key_text import key_text, working
from examsmith.drill.tables import TABLES
from examsmith.drill.wanted import Wanted
from examsmith.marking.script import marking_data
from examsmith.model import Part, Problem
from examsmith.model.precision import precision_note
from examsmith.rendering.prose import to_html

Json = dict[str, Any]

# Hints, options and many prompts are the same from one variant to the next.
_plain_html = lru_cache(maxsize=1024)(to_html)


class Stocked(NamedTuple):
    family: str
    # The problem as JSON.
    data: str
    tests: tuple[str, ...]
    statements: tuple[str, ...]


def variant(problem: Problem) -> Stocked:
    data = msgspec.json.encode(_problem_data(problem)).decode()
    return Stocked(problem.family, data, tuple(tested(problem)), statements(problem))


def _problem_data(problem: Problem) -> Json:
    return {
        "title": problem.title,
        "statement": _html(problem.statement, problem),
        "parts": [part_data(part, problem) for part in problem.parts],
        "solution": _html(problem.solution, problem),
        "tables": problem.tables,
    }


def part_data(part: Part, problem: Problem) -> Json:
    data = marking_data(part)
    for fields, option in zip(data["options"], part.options, strict=True):
        fields["html"] = _html(option.text, problem)
    for fields, trap in zip(data["traps"], part.traps, strict=True):
        fields.update(id=trap.key, message=_html(trap.message, problem))
    return data | {
        "name": part.name,
        "tested": list(dict.fromkeys(trap.key for trap in part.tested_traps)),
        "prompt": _html(part.prompt, problem),
        "hint": _html(part.hint, problem),
        "answer": _html(key_text(part), problem),
        "step": _html(working(part, problem), problem),
    }


def _html(markdown: str, problem: Problem) -> str:
    return to_html(markdown, problem.images) if "![" in markdown else _plain_html(markdown)


def bank_data(wanted: Wanted, shelves: Mapping[str, Sequence[Stocked]]) -> Json:
    """What the script needs before it unpacks any problem."""
    catalogue = wanted.catalogue
    families = [catalogue.family(name) for name in catalogue.names() if name in shelves]
    practised = [family for family in families if any(one.tests for one in shelves[family.name])]
    return {
        "precision": precision_note(),
        "tables": {
            name: table._asdict() | {"label": names.label, "note": to_html(table.note)}
            for name, names in TABLES.items()
            for table in [printed_table(name)]
        },
        "topics": list({family.topic: catalogue.topic_titles[family.topic] for family in practised}.items()),
        "areas": [
            {"title": area.title, "weight": area.weight, "share": area.share, "parts": area.parts}
            for area in study_areas(wanted.blueprint, catalogue, practised)
        ],
        "traps": {
            trap.key: {
                "title": trap.title,
                "mistake": to_html(f"The mistake is {trap.mistake}."),
                "remedy": to_html(trap.remedy),
            }
            for family in families
            for trap in family.trap_entries.values()
        },
        "families": [
            {
                "name": family.name,
                "topic": family.topic,
                "variants": [(one.tests, one.statements) for one in shelves[family.name]],
            }
            for family in families
        ],
    }
