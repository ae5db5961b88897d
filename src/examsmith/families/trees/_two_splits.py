"""Two candidate splits of one node, compared."""

from itertools import permutations

from examsmith import authoring as a
from examsmith.families.trees._impurity import Children

# The split with the lower Gini index, then the one with fewer errors.
VERDICTS = ("first_both", "first_second", "second_first", "second_both", "tie")


class Candidates(a.Givens):
    parent: a.Wholes = a.given("The node's count of each of two classes", at_least=1, size=2)
    first: a.Wholes = a.given("The counts in the left child of split 1", at_least=0, size=2)
    second: a.Wholes = a.given("The counts in the left child of split 2", at_least=0, size=2)

    def validate(self) -> None:
        for name, left in (("first", self.first), ("second", self.second)):
            a.require(min(a.differences(self.parent, left)) >= 0, name, "has more of a class than parent")
            a.require(0 < sum(left) < sum(self.parent), name, "must leave some cases in each child")

    def derive(self) -> None:
        self.splits = [beside(self.parent, self.first), beside(self.parent, self.second)]


def beside(parent: a.Wholes, left: a.Wholes) -> Children:
    return Children(left=left, right=a.differences(parent, left))


def verdict(ginis: list[float], errors: list[float]) -> str | None:
    if ginis[0] == ginis[1]:
        return None
    if errors[0] == errors[1]:
        return "tie"
    by_gini, by_error = ("first" if one < other else "second" for one, other in (ginis, errors))
    return f"{by_gini}_{'both' if by_gini == by_error else by_error}"


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Candidates:
    rare, wanted = draw.integer(30, 45, 5), draw.choice(VERDICTS)
    parent = draw.given("parent", (rare, 100 - rare))
    lefts = [(draw.integer(0, parent[0]), draw.integer(0, parent[1])) for _ in range(24)]
    splits = [beside(parent, left) for left in lefts if 0.1 <= sum(left) / sum(parent) <= 0.9]
    # A child with an even mix would have no commonest class.
    splits = [split for split in splits if len(set(split.left)) == len(set(split.right)) == 2]
    scored = [(s.left, float(s.weighted(s.gini)), min(s.left) + min(s.right)) for s in splits]
    # The measures seldom disagree, so the pair is picked for its verdict.
    pairs = [
        (one, other)
        for (one, gini, errors), (other, rival, its_errors) in permutations(scored, 2)
        if 0.01 < abs(gini - rival) < 0.08 and verdict([gini, rival], [errors, its_errors]) == wanted
    ]
    first, second = draw.choice(pairs or [((1, 0), (0, 1))] * draw.lenient)
    return Candidates(parent=parent, first=draw.given("first", first), second=draw.given("second", second))


FORM = a.Form(settings="outcomes")


@FORM.part(unless="the two splits have the same Gini index")
def better(g: Candidates) -> a.Answer:
    ginis, errors = ([s.weighted(measure) for s in g.splits] for measure in (Children.gini, Children.error))
    plain_ginis, plain_errors = ([s.unweighted(m) for s in g.splits] for m in (Children.gini, Children.error))
    return a.choice(
        verdict(ginis, errors),
        VERDICTS,
        a.Wrong("unweighted-children", verdict(plain_ginis, plain_errors)),
        a.Wrong("higher-impurity", verdict(ginis[::-1], errors), "ranking the Gini indices the wrong way"),
        shuffle=False,
    )


@FORM.part(each=["gini", "entropy"])
def best(g: Candidates, name: str) -> a.Answer:
    measure = getattr(Children, name)
    better, worse = sorted(g.splits, key=lambda split: split.weighted(measure))
    wrongs = [
        a.Wrong("higher-impurity", worse.weighted(measure)),
        a.Wrong("unweighted-children", min(split.unweighted(measure) for split in g.splits)),
        a.Wrong("parent-impurity", measure(g.parent)),
    ]
    if name == "entropy":
        return a.number(better.weighted(lambda counts: measure(counts, a.log)), *wrongs, within=(0, 0.6932))
    index = better.weighted(measure)
    return a.proportion(index, *wrongs, a.Wrong("one-class-gini", index / 2), within=better.possible)
