"""An instructor's own question as an ordinary problem."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from examsmith.model import Part, Picture, Problem, Step, TableName, part_label, precision
from examsmith.questions.choices import by_letter, choice_part
from examsmith.questions.fields import at
from examsmith.questions.numbers import number_part
from examsmith.questions.pictures import Pictures
from examsmith.questions.schema import Asked, Question, reworded
from examsmith.rendering.prose.raw_markup import refuse_raw_markup


class OwnQuestion(Struct, frozen=True):
    """A question that needs its folder no more. Its options' answers are letters."""

    question: Question
    pictures: dict[str, Picture]

    @property
    def shuffles(self) -> bool:
        return any(asked.shuffle and asked.options for asked in self.question.asked.values())


def own_question(question: Question, folder: Path, shuffle: bool = False) -> OwnQuestion:
    """`shuffle` holds where the question and its part say nothing."""
    parts = []
    for field, _, asked in question.each_part():
        wish = next(wish for wish in (asked.shuffle, question.shuffle, shuffle) if wish is not None)
        with at(*field):
            parts.append(by_letter(replace(asked, shuffle=wish)))
    question = replace(question, part=tuple(parts)) if question.part else parts[0]  # type: ignore[assignment]
    pictures = Pictures(folder)
    return OwnQuestion(reworded(question, lambda text, asked, key: pictures.embed(text)), pictures.found)


def check_markup(question: Question, pictures: Mapping[str, Picture]) -> None:
    def checked(text: str, asked: Asked, key: str) -> str:
        refuse_raw_markup(text, pictures)
        return text

    reworded(question, checked)


def own_problem(own: OwnQuestion, order_key: str, drawn: Problem | None = None) -> Problem:
    """With no family, unless the engine has `drawn` it; then the parts asked and their numbers are those."""
    question = own.question
    numbers = {part.name: part for part in drawn.parts} if drawn else {}
    parts = []
    steps = [Step("", question.solution.strip())] * bool(question.part and question.solution.strip())
    asked_parts = [entry for entry in question.each_part() if not drawn or entry[1] in numbers]
    for index, (field, name, asked) in enumerate(asked_parts):
        with at(*field):
            part = _part(name, asked, order_key, numbers.get(name))
        step = _step(asked, part)
        prompt = asked.question.strip() if question.part else part.prompt
        follows = tuple(name for name in asked.follows if not drawn or name in numbers)
        points = asked.points if question.part and isinstance(asked.points, float) else 1.0
        parts.append(replace(part, prompt=prompt, hint=asked.hint, step=step, follows=follows, points=points))
        between = " " if step[:1].isalpha() or step.startswith("**") else "\n\n"
        label = f"**{part_label(index)}**{between}" if len(asked_parts) > 1 else ""
        steps += [Step("", label + step)] * bool(step)
    # An instructor's own solution is only text, so its use of Φ is all that shows the need.
    normal: list[TableName] = ["normal"] if any("\\Phi" in step.text for step in steps) else []
    bare = Problem(family="", seed="", difficulty="medium", givens={}, statement="", parts=(), id=question.id)
    return replace(
        drawn or bare,
        title=question.title,
        statement=question.question.strip(),
        steps=tuple(steps),
        parts=tuple(parts),
        tables=tuple(dict.fromkeys([*normal, *(drawn.tables if drawn else ())])),
        pictures=own.pictures,
    )


def _part(name: str, asked: Asked, order_key: str, drawn: Part | None) -> Part:
    if asked.kind == "number":
        return drawn or number_part(name, asked)
    if asked.kind == "choice":
        return choice_part(name, asked, order_key)
    return written_part(name, "Write your answer.", asked.solution.strip(), asked.rubric)


def written_part(name: str, prompt: str, model_answer: str, rubric: tuple[str, ...] = ()) -> Part:
    part = Part(
        name=name, kind="written", prompt=prompt, exact=None, value=None, shown="", accept=(), traps=()
    )
    return replace(part, model_answer=model_answer, rubric=rubric)


def _step(asked: Asked, part: Part) -> str:
    """A written part has a model answer instead."""
    if part.kind == "written":
        return ""
    if isinstance(part.value, float):
        shown = precision.typeset(Fraction(repr(part.value)), part.unit)
    else:
        shown = "; ".join(f"{option.label}. {option.text}" for option in part.options if option.correct)
    return f"{asked.solution.strip()}\n\n**Answer:** {shown}".lstrip()
