"""The out-of-bag error of a few bagged regression trees."""

from examsmith import authoring as a


class Bags(a.Givens):
    y: a.Numbers = a.given("The response of each training case", size=(2, 10))
    bags: a.Matrix = a.given("Each tree's bootstrap sample: a row of case numbers", at_least=1, size=(2, 10))
    predictions: a.Matrix = a.given(
        "Each tree's prediction for every case, a row a tree", size="bags", columns="y"
    )

    def validate(self) -> None:
        cases = set(range(1, len(self.y) + 1))
        a.require(all(set(bag) <= cases for bag in self.bags), "bags", f"must hold cases 1 to {len(cases)}")
        a.require(all(map(self.trees, cases)), "bags", "must leave each case out at least once")

    def trees(self, case: int, held: tuple[bool, ...] = (False,)) -> dict[int, a.Fraction]:
        """The predictions for a case, from the trees that left it out unless `held` says otherwise."""
        rows = enumerate(zip(self.bags, self.predictions, strict=True), 1)
        return {tree: row[case - 1] for tree, (bag, row) in rows if (case in bag) in held}

    def fitted(self, held: tuple[bool, ...] = (False,)) -> a.Numbers:
        cases = range(1, len(self.y) + 1)
        return tuple(a.mean((self.trees(case, held) or self.trees(case)).values()) for case in cases)

    def errors(self, held: tuple[bool, ...] = (False,)) -> a.Numbers:
        return a.differences(self.y, self.fitted(held))


def deep_tree(draw: a.Draw, y: a.Numbers, bag: a.Numbers) -> a.Numbers:
    """A leaf for each case in the bag. Any other case shares the leaf of one of the two most like it."""
    seen = {value for case, value in enumerate(y, 1) if case in bag} or set(y)
    alike = (sorted(seen, key=lambda other: (abs(other - value), other)) for value in y)
    return tuple(row[0] if case in bag else draw.choice(row[:2]) for case, row in enumerate(alike, 1))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Bags:
    size = draw.length("y", 4 if difficulty == "medium" else 5)
    count = draw.length("bags", size)
    y = draw.given("y", draw.shuffled(draw.numbers(size, 10, 30, distinct=True)))
    missed = [draw.sample(range(count), 2 if case == 0 else draw.integer(1, 2)) for case in range(size)]
    kept = [[case for case, trees in enumerate(missed, 1) if tree not in trees] for tree in range(count)]
    draw.prefer(all(1 < len(cases) < size for cases in kept))
    filled = [sorted(cases + [draw.choice(cases) for _ in range(size - len(cases))]) for cases in kept]
    bags = draw.given("bags", filled)
    return Bags(y=y, bags=bags, predictions=draw.given("predictions", [deep_tree(draw, y, b) for b in bags]))


FORM = a.Form(settings="amounts")
MISUSED = {(True, False): "using all the trees", (True,): "using the trees whose samples hold the case"}


@FORM.part
def oob_prediction(g: Bags) -> a.Answer:
    wrongs = [a.Wrong("in-bag-trees", g.fitted(held)[0], by) for held, by in MISUSED.items()]
    return a.number(g.fitted()[0], *wrongs)


@FORM.part(follows=["oob_prediction"])
def oob_error(g: Bags) -> a.Answer:
    size = len(g.y)
    return a.magnitude(
        a.squares(g.errors()) / size,
        *(a.Wrong("in-bag-trees", a.squares(g.errors(held)) / size, by) for held, by in MISUSED.items()),
        a.Wrong("total-for-average", a.squares(g.errors())),
    )
