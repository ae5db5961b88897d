"""Best subset, forward and backward selection among four predictors, from every model's RSS."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

from examsmith import authoring as a
from examsmith.families.regression import _fits
from examsmith.families.selection import _counts

Model = tuple[int, ...]
MODELS: list[Model] = [model for size in range(5) for model in combinations(range(4), size)]
PAIRS: list[Model] = [model for model in MODELS if len(model) == 2]
SEARCHES = ["best", "forward", "backward"]


class Subsets(a.Givens):
    rss: a.Numbers = a.given("The RSS with no predictors, 1, 2, 3, 4, 12, ... 1234", above=0, size=16)
    charge: a.Fraction | None = a.given("What each predictor adds to the RSS", default=None, above=0)

    def validate(self) -> None:
        nested = [(small, large) for small, large in combinations(MODELS, 2) if set(small) < set(large)]
        a.require(all(self.of[s] >= self.of[t] for s, t in nested), "rss", "cannot rise as a model grows")

    def derive(self) -> None:
        self.of = dict(zip(MODELS, self.rss, strict=True))

    def open_to(self, search: str, size: int, last: Model) -> list[Model]:
        sized = [model for model in MODELS if len(model) == size]
        return [model for model in sized if search == "best" or len({*model} ^ {*last}) <= 1]

    def path(self, search: str) -> list[Model] | None:
        """The model of each size from 0 to 4, unless there is a tie."""
        found = [MODELS[-1] if search == "backward" else ()]
        for size in range(3, -1, -1) if search == "backward" else range(1, 5):
            first, *rest = sorted(self.open_to(search, size, found[-1]), key=self.of.__getitem__)
            if rest and self.of[rest[0]] == self.of[first]:
                return None
            found.append(first)
        return sorted(found, key=len)

    @cached_property
    def paths(self) -> dict[str, list[Model] | None]:
        return {search: self.path(search) for search in SEARCHES}

    def final_size(self, search: str) -> int | None:
        scores = [self.of[model] + len(model) * (self.charge or 0) for model in self.paths[search] or []]
        return a.least(range(len(scores)), scores)


def _left(products: Sequence[Sequence[float]], model: Model = ()) -> dict[Model, float]:
    """The RSS of this model and of those that add later terms, from sums of products with y last."""
    found = {model: products[-1][-1]}
    for term in range(model[-1] + 1 if model else 0, 4):
        own = products[term]
        swept = [[x - row[term] * y / own[term] for x, y in zip(row, own, strict=True)] for row in products]
        found |= _left(swept, (*model, term))
    return found


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Subsets:
    # From real projections, less 1 for each term so that rounding never hides a fall.
    columns = [[draw.random() - 0.5 for _ in range(5)] for _ in range(5)]
    left = _left([a.times(columns, column) for column in columns])
    scale, floor = draw.integer(400, 900), draw.decimal(150, 400, 1)
    rss = tuple(floor + round(scale * left[model] / left[()]) - len(model) for model in MODELS)
    g = Subsets(rss=rss, charge=draw.decimal(20, 160, 10))
    pairs = [path[2] for path in g.paths.values() if path]
    # Left to chance, both stepwise searches would usually find the best pair.
    draw.prefer(len(pairs) == 3 and draw.chance(1 if pairs[0] != pairs[1] else 0.15 * len(set(pairs)) ** 2))
    return g


def from_table(*columns: a.Numbers) -> dict[str, Any]:
    rss = [a.least_squares([columns[term] for term in model], columns[-1]).rss for model in MODELS]
    return {"rss": rss, "charge": a.significant(2 * rss[-1] / (len(columns[0]) - 5), 3)}


FAMILY = a.Family(
    title="Subset selection",
    settings="regression/models",
    data=_fits.table(from_table, least=5, most=5),
    forms=[_counts.FORM],
)


def confused(search: str, other: str) -> tuple[str, str]:
    trap = "stepwise-as-best" if "best" in (search, other) else "direction-swapped"
    return trap, f"following {'best subset' if other == 'best' else other} selection"


@FAMILY.part(each=SEARCHES, unless="two models tie")
def pair(g: Subsets, search: str) -> a.Answer | None:
    picks = {other: path[2] for other, path in g.paths.items() if path}
    if search not in picks:
        return None
    alone = tuple(sorted(sorted(range(4), key=lambda term: g.of[term,])[:2]))
    # Five options: one pair that no search or mistake reaches is left out.
    spare = [model for model in PAIRS if model not in (*picks.values(), alone)]
    options = [str(PAIRS.index(model)) for model in PAIRS if model != spare[int(sum(g.rss)) % len(spare)]]
    rival = "forward" if search == "best" else "best"
    others = [other for other in reversed(picks) if other == rival or picks[other] != picks[search]]
    mistakes = {alone: ("marginal-ranking", "")} | {picks[one]: confused(search, one) for one in others}
    wrongs = [a.Wrong(trap, str(PAIRS.index(model)), by) for model, (trap, by) in mistakes.items()]
    return a.choice(str(PAIRS.index(picks[search])), options, *wrongs, shuffle=False)


@FAMILY.part(each=SEARCHES[1:], needs=["charge"], unless="it needs a charge, and no tie between models")
def size(g: Subsets, search: str) -> a.Answer:
    trap, by = confused(search, "best")
    best = a.Wrong(trap, g.final_size("best"), by)
    return a.count(g.final_size(search), a.Wrong("size-by-rss", 4), best, within=(0, 4))
