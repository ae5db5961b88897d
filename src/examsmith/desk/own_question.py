"""An own question as a form, in which one with a single answer is a question of one part."""

import re
from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

from examsmith.desk.document import Table
from examsmith.desk.fields import filled
from examsmith.desk.forms import PART, WRONG, own_form
from examsmith.questions.fields import Field as Place
from examsmith.questions.fields import FieldError

_GAP = re.compile(r"<< *\w+ *>>")
_LETTERED = re.compile(r"\(?([A-Za-z])[.)]\s+(.+)")
_LETTERS = re.compile(r"[A-J](?:(?:,? and |[,;] ?| )[A-J])+", re.IGNORECASE)
KINDS = {"number": "A number", "choice": "One option", "several": "All that apply", "written": "In words"}
# The kinds of answer that have a key, where not all do.
ONLY_FOR = {
    "answer": ("number", "choice", "several"),
    "wrong": ("number", "choice", "several"),
    "options": ("choice", "several"),
    "shuffle": ("choice", "several"),
    "tolerance": ("number",),
    "unit": ("number",),
    "rubric": ("written",),
}
_NEEDED = {
    "options": "Write the options, one on each line.",
    "answer": "Give the right answer.",
    "rubric": "Write at least one point that a full answer makes.",
}
_NEEDED_OF_A_TRAP = {
    "answer": "Give the trap's wrong answer, or remove the trap.",
    "id": "Give the trap a name.",
    "mistake": "Say what a student does to get the trap's answer.",
}
_OF_THE_ANSWER = (PART.keys() | {"wrong"}) - {"question"}


def tables_in(table: Table, key: str) -> list[Table]:
    found = table.get(key)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def parts_of(table: Table) -> list[Table]:
    return tables_in(table, "part") or [{key: table[key] for key in table if key in _OF_THE_ANSWER}]


def kind_of(part: Table) -> str:
    if "options" in part:
        return "several" if isinstance(part.get("answer"), list) else "choice"
    return "written" if "rubric" in part else "number"


def _unlettered(options: list[str]) -> list[str]:
    """Options pasted from an old paper bring their letters, which a shuffle would contradict."""
    found = [match for option in options if (match := _LETTERED.fullmatch(option))]
    is_lettered = "".join(match[1] for match in found).upper() == ascii_uppercase[: len(options)]
    return [match[2] for match in found] if is_lettered else options


def _several(answer: str) -> list[str]:
    if _LETTERS.fullmatch(answer):
        return re.findall(r"\b[A-J]\b", answer.upper())
    return [item.strip() for item in answer.split(",")]


class OwnQuestionForm:
    """The form numbers its parts and wrong answers as it met them, so a removed one leaves a gap."""

    def __init__(self, old: Table, typed: Mapping[str, str]) -> None:
        self._old, self._typed = old, typed
        self._parts = self._numbers("part.")
        self._has_parts = (
            "part" in old or len(self._parts) > 1 or any(typed.get(f"part.{n}.question") for n in self._parts)
        )

    def table(self) -> Table:
        old, typed = self._old, self._typed
        new = filled(old, [field for group in own_form(old).values() for field in group], typed)
        if not new.get("question"):
            raise FieldError("Write the question.", ("question",))
        if "vary" not in new and new["question"] != old.get("question") and _GAP.search(new["question"]):
            raise FieldError("Give the values of what is in << >>, under “Numbers that vary”.", ("vary",))
        parts = [self._part(number) for number in self._parts]
        if "part" not in old:
            new = {key: value for key, value in new.items() if key not in _OF_THE_ANSWER}
        if not self._has_parts:
            return new | {k: v for part in parts for k, v in part.items() if k != "question"}
        return new | {"part": [{"question": ""} | part for part in parts]}

    def name_of(self, place: Place) -> str:
        """The form's name for a field of the table."""
        steps: list[Any] = list(place)
        if not self._has_parts and self._parts and (not steps or steps[0] in _OF_THE_ANSWER):
            steps = ["part", 0, *steps]
        if steps[:1] == ["part"] and steps[1:] and isinstance(steps[1], int):
            steps[1] = self._parts[steps[1]]
            if steps[2:3] == ["wrong"] and steps[3:]:
                steps[3] = self._numbers(f"part.{steps[1]}.wrong.")[steps[3]]
        return ".".join(map(str, steps))

    def _numbers(self, prefix: str) -> list[int]:
        found = (re.match(r"([0-9]{1,4})\.", n[len(prefix) :]) for n in self._typed if n.startswith(prefix))
        return sorted({int(match[1]) for match in found if match})

    def _part(self, number: int) -> Table:
        prefix, old = f"part.{number}.", dict(enumerate(parts_of(self._old))).get(number, {})
        part, kind = filled(old, PART.values(), self._typed, prefix), self._typed.get(f"{prefix}kind")
        earlier = dict(enumerate(tables_in(old, "wrong")))
        part["wrong"] = [
            self._wrong(earlier.get(n, {}), f"{prefix}wrong.{n}.") for n in self._numbers(f"{prefix}wrong.")
        ]
        answer = PART["answer"].shown(part)
        if answer and (kind == "several") != isinstance(part["answer"], list):
            part["answer"] = _several(answer) if kind == "several" else answer
        if part.get("options") not in (None, old.get("options")):
            part["options"] = _unlettered(part["options"])
        part = {key: value for key, value in part.items() if value != [] and kind in ONLY_FOR.get(key, KINDS)}
        # In the file, these keys are what gives a part its kind.
        for key, advice in _NEEDED.items():
            if kind in ONLY_FOR[key] and key not in part:
                raise FieldError(advice, ("part", str(number), key))
        for n, wrong in zip(self._numbers(f"{prefix}wrong."), part.get("wrong", ()), strict=False):
            for key, advice in _NEEDED_OF_A_TRAP.items():
                if key not in wrong:
                    raise FieldError(advice, ("part", str(number), "wrong", str(n), key))
        return part

    def _wrong(self, old: Table, prefix: str) -> Table:
        new = filled(old, WRONG, self._typed, prefix)
        if "id" in new and new["id"] != old.get("id"):
            new["id"] = "-".join(re.findall(r"\w+", new["id"].lower()))
        return new
