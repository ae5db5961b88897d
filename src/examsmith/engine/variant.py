"""One set of givens, solved."""

from examsmith.authoring import Answer, Draw, Family, Givens
from examsmith.authoring.exact import is_exact
from examsmith.engine.faults import FamilyFault
from examsmith.engine.keys import Key


class Variant:
    def __init__(self, family: Family, givens: Givens, draw: Draw) -> None:
        self.family, self.givens, self.draw = family, givens, draw
        self.answers = family.solve(givens)
        self._keys: dict[str, Key] = {}
        if self.answers.keys() != set(family.parts):
            odd = ", ".join(sorted(self.answers.keys() ^ set(family.parts)))
            raise FamilyFault(f"{family.source}: solve and the family's parts disagree about {odd}")

    def defines(self, part: str) -> bool:
        return self.answers[part].value is not None

    def key(self, part: str) -> Key:
        """Worked out on demand, since most parts of a variant are not asked."""
        if part not in self._keys:
            if fault := self._fault_in(self.answers[part]):
                raise FamilyFault(f"{self.family.source}: part {part} {fault}")
            self._keys[part] = Key(self.answers[part])
        return self._keys[part]

    def _fault_in(self, answer: Answer) -> str | None:
        for wrong in answer.wrongs:
            if wrong.trap not in self.family.trap_entries:
                return f"uses the trap {wrong.trap}, which the family's traps do not list"
        if strangers := [name for name in answer.follows if name not in self.family.parts]:
            return f"follows {strangers[0]}, which is not a part"
        if answer.kind == "choice":
            named = [answer.value, *(wrong.value for wrong in answer.wrongs if wrong.value is not None)]
            return next((f"has no option {name!r}" for name in named if name not in answer.options), None)
        if answer.kind != "written":
            for value in answer.value if answer.kind == "vector" else [answer.value]:
                if not is_exact(value):
                    return f"is {value!r}, which is not exact: divide whole numbers with ratio(a, b)"
        return None

    def traps(self, parts: tuple[str, ...], as_options: bool = False) -> list[str]:
        """The traps that are live in these parts."""
        return [trap for part in parts for trap in self.key(part).traps(as_options)]

    def blemishes(self, parts: tuple[str, ...]) -> list[str]:
        return [f"{part}: {blemish}" for part in parts for blemish in self.key(part).blemishes]
