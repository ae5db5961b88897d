"""One set of givens, with each part solved when it is first needed."""

from dataclasses import replace

from examsmith.authoring import Answer, Draw, Family, Form, Givens, undefined
from examsmith.authoring.exact import is_exact, was_a_float
from examsmith.authoring.text import listed
from examsmith.engine.keys import Key
from examsmith.errors import FamilyFault, InputError


class Variant:
    def __init__(self, family: Family, form: Form, givens: Givens, draw: Draw) -> None:
        self.family, self.form, self.givens, self.draw = family, form, givens, draw
        self._answers = dict(form.solve(givens)) if form.solve else {}
        self._keys: dict[str, Key] = {}
        together = {part for part, rule in form.every_rule.items() if not rule.function}
        if odd := ", ".join(sorted(self._answers.keys() ^ together)):
            raise FamilyFault(f"{family.source}: solve and the family's parts disagree about {odd}")

    def answer(self, part: str) -> Answer:
        if part not in self._answers:
            self._answers[part] = self._solve(part)
        return self._answers[part]

    def _solve(self, part: str) -> Answer:
        rule = self.form.every_rule[part]
        assert rule.function
        if missing := [name for name in rule.needs if getattr(self.givens, name) is None]:
            return undefined(rule.unless or f"it needs the given{'s' * (len(missing) > 1)} {listed(missing)}")
        answer = rule.function(self.givens, *rule.arguments) if rule.when(self.givens) else None
        if not isinstance(answer, Answer | None):
            raise FamilyFault(f"{self.form.source}: part {part} {self._fault_in(answer)}")
        if answer is None or (answer.value is None and rule.unless):
            return undefined(rule.unless or Answer("number", None).unless)
        return replace(answer, follows=rule.follows) if rule.follows else answer

    def defines(self, part: str) -> bool:
        return self.answer(part).value is not None

    def key(self, part: str) -> Key:
        if part not in self._keys:
            if fault := self._fault_in(self.answer(part)):
                raise FamilyFault(f"{self.form.source}: part {part} {fault}")
            self._keys[part] = Key(self.answer(part))
        return self._keys[part]

    def _fault_in(self, answer: Answer) -> str | None:
        if not isinstance(answer, Answer):
            return f"is {answer!r}, not an answer such as number(...)"
        for wrong in answer.wrongs:
            try:
                self.family.trap(wrong.trap)
            except InputError as error:
                guess = "".join(str(error).partition(". Did you mean")[1:])
                return f"uses the trap {wrong.trap}, which is not in topic.toml or the family's traps{guess}"
        if strangers := [name for name in answer.follows if name not in self.form.every_rule]:
            return f"follows {strangers[0]}, which is not a part"
        if answer.repeats and answer.repeats not in self.form.every_rule:
            return f"repeats {answer.repeats}, which is not a part"
        if answer.kind == "choice":
            named = [answer.value, *(wrong.value for wrong in answer.wrongs if wrong.value is not None)]
            return next((f"has no option {name!r}" for name in named if name not in answer.options), None)
        if answer.kind != "written":
            for value in answer.value if answer.kind == "vector" else [answer.value]:
                if not is_exact(value) or (was_a_float(value) and not self.draw.pinned):
                    cure = (
                        'write a.Fraction("0.975") for 0.975, a.ratio(1, n) for 1 / n, a.sqrt for math.sqrt'
                    )
                    return f"is {value!r}, which is not exact: {cure}"
        return None

    def traps(self, parts: tuple[str, ...], as_options: bool = False) -> list[str]:
        """The traps that are live in these parts."""
        return [trap for part in parts for trap in self.key(part).traps(as_options)]

    def blemishes(self, parts: tuple[str, ...]) -> list[str]:
        return [f"{part}: {blemish}" for part in parts for blemish in self.key(part).blemishes]
