"""Running a family's template. It hands over its prose through calls: statement, part, step and so on."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
import msgspec

from examsmith import authoring, templating
from examsmith.authoring.concepts import Wording
from examsmith.authoring.text import FILTERS, cell, finish, numbered, table
from examsmith.authoring.topics import BUILT_IN
from examsmith.engine.dialect import Dialect
from examsmith.engine.request import Request
from examsmith.engine.variant import Variant
from examsmith.errors import FamilyFault, unknown
from examsmith.model import Figure, Step, part_label

Body = Callable[[], str]
_FUNCTIONS = ("sqrt", "exp", "log", "ratio", "mean", "total", "transposed", "squares", "times", "dot")


@cache
def _environment(folder: Path) -> jinja2.Environment:
    folders = [folder, BUILT_IN, templating.TEMPLATES / "families"]
    # A user may edit their template while a notebook or the desk is running.
    environment = templating.environment(
        folders, finalize=cell, extensions=[Dialect], auto_reload=not folder.is_relative_to(BUILT_IN)
    )
    environment.filters.update(FILTERS)
    environment.globals.update(
        table=table, numbered=numbered, zip=zip, **{name: getattr(authoring, name) for name in _FUNCTIONS}
    )
    return environment


@lru_cache(maxsize=1024)
def _compiled(folder: Path, text: str) -> jinja2.Template:
    return _environment(folder).from_string(text)


class Prose:
    """The prose of one variant, for the parts that it asks."""

    def __init__(self, request: Request, variant: Variant, parts: Sequence[str]) -> None:
        self._request, self._variant, self._parts = request, variant, parts
        self._folder, self._file = variant.form.source.parent, variant.form.template
        self._story_told = False
        self.statement = self.conclusion = ""
        self.steps: list[Step] = []
        self.prompts: dict[str, str] = {}
        self.hints: dict[str, str] = {}
        self.last_steps: dict[str, str] = {}
        self.options: dict[str, dict[str, str]] = {}
        self.model_answers: dict[str, tuple[str, tuple[str, ...]]] = {}
        self.figures: dict[str, Figure] = {}
        self._render()
        if missing := next(self._missing(), None):
            raise FamilyFault(f"{self._file}: there is no {missing}")

    def _render(self) -> None:
        variant, request = self._variant, self._request
        names = {
            "g": variant.givens,
            "key": _Keys(variant),
            "setting": variant.draw.setting,
            "shape": variant.draw.shape,
            "difficulty": request.difficulty,
            "pinned": variant.draw.pinned,
            "exam": bool(request.exam),
            "own_data": bool(request.data),
            "asks": self._asks,
            "label": lambda part: part_label(self._parts.index(part)),
            "statement": self._statement,
            "story": self._story,
            "by_heart": lambda caller: "" if request.exam else caller(),
            "part": self._part,
            "option": self._option,
            "step": self._step,
            "conclusion": self._conclusion,
            "model_answer": self._model_answer,
            "figure": self._figure,
        }
        try:
            _environment(self._folder).get_template(self._file).render(names)
        except jinja2.UndefinedError as error:
            # Jinja names the class by its package, which for a user's folder is made up.
            error.args = (re.sub(rf"'[\w.]*\.{type(variant.givens).__name__} object'", "g", str(error)),)
            raise
        for part in self._parts:
            if isinstance(options := variant.answer(part).options, Mapping):
                self.options[part] = {
                    name: self._worded(name, texts, names) for name, texts in options.items()
                }

    def _worded(self, option: str, texts: str | Sequence[str], names: Mapping[str, Any]) -> str:
        """An option whose text is data. Only a concept's, which is the author's own, may be a template."""
        text = texts if isinstance(texts, str) else self._variant.draw.shape(option, texts)
        return finish(_compiled(self._folder, text).render(names) if isinstance(text, Wording) else text)

    def _missing(self) -> Iterator[str]:
        if not self.statement:
            yield "statement"
        for name in self._parts:
            answer = self._variant.answer(name)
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
        rules, is_asked = self._variant.form.every_rule, False
        for name in names:
            if name in self._parts:
                is_asked = True
            elif name not in rules and name not in self._variant.family.every_part:
                raise LookupError(unknown("part", name, self._variant.family.every_part))
        return is_asked

    def _statement(self, caller: Body) -> str:
        text, context = finish(caller()), self._request.words.context
        self.statement = f"{context}\n\n{text}" if context and not self._story_told else text
        return ""

    def _story(self, caller: Body) -> str:
        """The sentences that only set the scene, which an instructor's context or data replace."""
        self._story_told = True
        if context := self._request.words.context:
            return f"{context}\n\n"
        text = "The data are a sample from a larger file." if self._request.data else caller()
        # Jinja drops the line break after a block that ends a line.
        return text if text.endswith("\n") else f"{text}\n"

    def _part(self, name: str, hint: str = "", *, caller: Body) -> str:
        if self._asks(name):
            self.prompts[name], self.hints[name] = finish(caller()), finish(hint)
        return ""

    def _option(self, part: str, name: str, caller: Body) -> str:
        if self._asks(part) and name in self._variant.answer(part).options:
            self.options.setdefault(part, {})[name] = finish(caller())
        return ""

    def _step(self, title: str, *parts: str, caller: Body) -> str:
        """Shown when any of its parts is asked, or always if it names none."""
        if not parts or self._asks(*parts):
            text = finish(caller())
            self.steps.append(Step(finish(title), text))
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

    def __init__(self, variant: Variant) -> None:
        self._variant = variant

    def __getattr__(self, part: str) -> Any:
        if part not in self._variant.form.every_rule:
            raise AttributeError(part)
        return self._variant.answer(part).value
