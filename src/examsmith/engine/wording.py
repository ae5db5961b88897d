"""Running a family's template. It hands over its prose through calls: statement, part, step and so on."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import msgspec

from examsmith import authoring, templating
from examsmith.authoring.text import FILTERS, cell, finish, numbered, table
from examsmith.engine.faults import FamilyFault
from examsmith.engine.variant import Variant
from examsmith.errors import unknown
from examsmith.model import Difficulty, Figure, part_label

Body = Callable[[], str]


@cache
def _environment(folder: Path) -> jinja2.Environment:
    environment = templating.environment([folder, templating.TEMPLATES / "families"], finalize=cell)
    environment.filters.update(FILTERS)
    environment.globals.update(
        table=table, numbered=numbered, zip=zip, sqrt=authoring.sqrt, ratio=authoring.ratio
    )
    return environment


class Wording:
    """The prose of one variant, for the parts that it asks."""

    def __init__(self, variant: Variant, parts: Sequence[str], difficulty: Difficulty) -> None:
        self._variant, self._parts = variant, parts
        self._file = f"{variant.family.name}.md.j2"
        self.statement = self.conclusion = ""
        self.steps: list[tuple[str, str]] = []
        self.prompts: dict[str, str] = {}
        self.hints: dict[str, str] = {}
        self.last_steps: dict[str, str] = {}
        self.options: dict[str, dict[str, str]] = {}
        self.model_answers: dict[str, tuple[str, tuple[str, ...]]] = {}
        self.figures: dict[str, Figure] = {}
        self._render(difficulty)
        if missing := next(self._missing(), None):
            raise FamilyFault(f"{self._file}: there is no {missing}")

    def _render(self, difficulty: Difficulty) -> None:
        variant = self._variant
        template = _environment(variant.family.source.parent).get_template(self._file)
        template.render(
            g=variant.givens,
            key=_Keys({name: answer.value for name, answer in variant.answers.items()}),
            setting=variant.draw.setting,
            shape=variant.draw.shape,
            difficulty=difficulty,
            pinned=variant.draw.pinned,
            asks=self._asks,
            label=lambda part: part_label(self._parts.index(part)),
            statement=self._statement,
            part=self._part,
            option=self._option,
            step=self._step,
            conclusion=self._conclusion,
            model_answer=self._model_answer,
            figure=self._figure,
        )

    def _missing(self) -> Iterator[str]:
        if not self.statement:
            yield "statement"
        for name in self._parts:
            answer = self._variant.answers[name]
            if not self.prompts.get(name):
                yield f"prompt for the part {name}"
            if answer.kind == "written" and name not in self.model_answers:
                yield f"model_answer for the part {name}"
            if answer.kind != "written" and name not in self.last_steps:
                yield f"step for the part {name}"
            for option in answer.options:
                if option not in self.options.get(name, ()):
                    yield f"option {option} for the part {name}"

    def _asks(self, *names: str) -> bool:
        for name in names:
            if name not in self._variant.answers:
                raise LookupError(unknown("part", name, self._variant.answers))
        return any(name in self._parts for name in names)

    def _statement(self, caller: Body) -> str:
        self.statement = finish(caller())
        return ""

    def _part(self, name: str, hint: str = "", *, caller: Body) -> str:
        if self._asks(name):
            self.prompts[name], self.hints[name] = finish(caller()), finish(hint)
        return ""

    def _option(self, part: str, name: str, caller: Body) -> str:
        if self._asks(part) and name in self._variant.answers[part].options:
            self.options.setdefault(part, {})[name] = finish(caller())
        return ""

    def _step(self, title: str, *parts: str, caller: Body) -> str:
        """Shown when any of its parts is asked, or always if it names none."""
        if not parts or self._asks(*parts):
            text = finish(caller())
            self.steps.append((finish(title), text))
            self.last_steps.update(dict.fromkeys(parts, text))
        return ""

    def _conclusion(self, caller: Body) -> str:
        self.conclusion = finish(caller())
        return ""

    def _model_answer(self, name: str, rubric: Sequence[str], caller: Body) -> str:
        if self._asks(name):
            self.model_answers[name] = finish(caller()), tuple(map(finish, rubric))
        return ""

    def _figure(self, figure: Figure) -> str:
        # Through JSON, so that Fractions and lists become the floats and tuples of stored data.
        encoded = msgspec.json.encode(figure, enc_hook=lambda value: round(float(value), 9))
        name = hashlib.sha256(encoded).hexdigest()[:12]
        figure = self.figures[name] = msgspec.json.decode(encoded, type=Figure)
        alt = " ".join(figure.alt.replace("[", "(").replace("]", ")").split())
        return f"![{alt}](figure:{name})"


class _Keys:
    """Each part's exact answer, as `key.share`."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.__dict__ = values
