"""What the page's script is given, so that all it does is read a typed number and compare."""

from functools import lru_cache
from typing import Any

from examsmith.drill.wording import key_text
from examsmith.marking import arithmetic, reading, verdicts, words
from examsmith.model import Part, Problem
from examsmith.rendering.problems import needs_normal_table
from examsmith.rendering.prose import to_html

Json = dict[str, Any]

RULES: Json = {
    "maxLength": reading.MAX_LENGTH,
    "spellings": reading.SPELLINGS,
    "numerals": reading.NUMERALS,
    "separators": reading.SEPARATORS,
    "scaledVector": reading.SCALED_VECTOR,
    "bracketedVector": reading.BRACKETED_VECTOR,
    "leadIns": reading.LEAD_INS,
    "restated": reading.RESTATED,
    "agreement": reading.AGREEMENT,
    "maxDepth": arithmetic.MAX_DEPTH,
    "maxExponent": arithmetic.MAX_EXPONENT,
    "letter": verdicts.LETTER,
    "counted": words.COUNTED,
    "slack": verdicts.SLACK,
}

# Hints, options and many prompts are the same from one variant to the next.
_plain_html = lru_cache(maxsize=1024)(to_html)


def problem_data(problem: Problem) -> Json:
    return {
        "title": problem.title,
        "statement": _html(problem.statement, problem),
        "parts": [part_data(part, problem) for part in problem.parts],
        "solution": _html(problem.solution, problem),
        "needsTable": needs_normal_table(problem),
    }


def part_data(part: Part, problem: Problem) -> Json:
    return {
        "kind": part.kind,
        "unit": part.unit,
        "signed": part.signed,
        "intervals": part.intervals,
        "keys": part.value if isinstance(part.value, tuple) else [part.value],
        "unitWords": "" if part.kind == "choice" else " ".join(words.unit_words(part)),
        "again": {
            "imprecise": verdicts.imprecise(part).message,
            "unreadable": verdicts.unreadable(part).message,
        },
        "tested": list(dict.fromkeys(trap.id for trap in part.tested_traps)),
        "prompt": _html(part.prompt, problem),
        "hint": _html(part.hint, problem),
        "answer": _html(key_text(part), problem),
        "options": [
            {
                "label": option.label,
                "html": _html(option.text, problem),
                "names": names if part.kind == "choice" else [],
                "correct": option.correct,
                "traps": [part.traps.index(trap) for trap in part.traps_behind(option)],
            }
            for option, names in zip(part.options, words.option_names(part), strict=True)
        ],
        "traps": [
            {"id": trap.id, "intervals": trap.intervals, "message": _html(trap.message, problem)}
            for trap in part.traps
        ],
        "step": _html(part.step, problem),
    }


def _html(markdown: str, problem: Problem) -> str:
    return to_html(markdown, problem.figures) if "(figure:" in markdown else _plain_html(markdown)
