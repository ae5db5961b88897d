"""Reading clusters and merges from a drawn dendrogram."""

import re
from itertools import combinations, pairwise

from examsmith import authoring as a
from examsmith.families._panels import NUMERALS, numeral_choice
from examsmith.families.clustering._hierarchy import LETTERS, Hierarchy, named


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Hierarchy:
    size = 6 if difficulty == "easy" else 7
    clusters, merges = [[leaf] for leaf in draw.shuffled(range(1, size + 1))], []
    for height in draw.numbers(size - 1, 1, 12, distinct=True):
        at = draw.integer(0, len(clusters) - 2)
        merges.append((clusters[at][0], clusters[at + 1][0], height))
        clusters[at : at + 2] = [clusters[at] + clusters[at + 1]]
    merges = draw.given("merges", merges)
    size, levels = len(merges) + 1, [0, *(row[-1] for row in merges)]
    low, high = draw.choice(list(pairwise(levels)))
    # A chain of swaps, in which the true labelling may stand anywhere.
    chain = [list(range(1, size + 1))]
    for _ in range(4):
        one, other = draw.sample(range(1, size + 1), 2)
        swapped = [{one: other, other: one}.get(leaf, leaf) for leaf in chain[-1]]
        chain = [*chain, swapped][:: draw.choice((1, -1))]
    drawn = Hierarchy(
        merges=tuple(merges),
        height=draw.given("height", a.ratio(low + high, 2)),
        pair=draw.given("pair", sorted(draw.sample(range(1, size + 1), 2))),
        labels=draw.given("labels", draw.shuffled(chain)),
        flips=tuple(draw.integer(1, 2 ** (size - 1) - 1) for _ in chain),
    )
    draw.insist(len(drawn.matches) == 1 and len({tuple(row) for row in chain}) == 5)
    return drawn


FAMILY = a.Family(title="Reading a dendrogram", settings="groupings")


@FAMILY.part(unless="the cut passes exactly through a merge")
def clusters(g: Hierarchy) -> a.Answer:
    below = sum(height < g.height for height in g.heights)
    return a.count(
        None if g.height in g.heights else len(g.order) - below,
        a.Wrong("cut-misread", len(g.heights) - below, "counting the merges above the cut"),
        a.Wrong("cut-misread", below, "counting the merges below the cut"),
        within=(1, len(g.order)),
    )


@FAMILY.part
def fusion(g: Hierarchy) -> a.Answer:
    steps = list(zip(g.joins, g.heights, strict=True))
    one, other = (LETTERS[leaf - 1] for leaf in g.pair)
    firsts = [next(h for (left, right), h in steps if leaf in left + right) for leaf in (one, other)]
    return a.magnitude(
        next(height for (left, right), height in steps if {one, other} <= set(left + right)),
        *(a.Wrong("wrong-merge", first, "stopping at one leaf's own first merge") for first in firsts),
        a.Wrong("wrong-merge", g.heights[-1], "going up to the last merge of all"),
    )


def grouping(right: tuple[str, ...], rivals: dict[tuple[str, ...], str]) -> a.Answer:
    """A choice among ways to group the leaves, each with the trap that leads to it."""
    traps = {named(groups): trap for groups, trap in rivals.items() if named(groups) != named(right)}
    texts = [named(right), *list(traps)[:4]]
    names = {text: "_".join(re.findall("{(.*?)}", text)).replace(", ", "").lower() for text in texts}
    wrongs = [a.Wrong(traps[text], names[text]) for text in texts[1:]]
    return a.choice(names[texts[0]], {name: text for text, name in names.items()}, *wrongs)


@FAMILY.part(exam=False)
def first_merge(g: Hierarchy) -> a.Answer:
    later = {(left + right,): "wrong-merge" for left, right in g.joins if len(left + right) == 2}
    beside = {(one + other,): "axis-neighbours" for one, other in pairwise(g.order)}
    return grouping(
        ("".join(g.joins[0]),), later | {pair: beside[pair] for pair in beside if pair not in later}
    )


def runs(g: Hierarchy, count: int) -> a.Answer:
    """The clusters that are left, among other ways of cutting the row of leaves."""
    size, breaks = len(g.order), sorted(g.order.index(right[0]) for _, right in g.joins[1 - count :])
    others = list(combinations(range(1, size), count - 1))
    # The rivals follow the key round a circle, from a place that the drawing does not show.
    start = others.index(tuple(breaks)) - g.flips[0] % 5
    cuts = [breaks, *(others[(start + step) % len(others)] for step in range(5))]
    right, *rivals = (tuple(g.order[i:j] for i, j in pairwise([0, *cut, size])) for cut in cuts)
    return grouping(right, dict.fromkeys(rivals, "axis-neighbours"))


@FAMILY.part
def last_merge(g: Hierarchy) -> a.Answer:
    return runs(g, 2)


@FAMILY.part
def three_clusters(g: Hierarchy) -> a.Answer:
    return runs(g, 3)


@FAMILY.part(when=lambda g: len(g.matches) == 1, unless="exactly one of the five drawings must match")
def equivalent(g: Hierarchy) -> a.Answer:
    return numeral_choice(NUMERALS.index(g.matches[0]) + 1, "Drawing", "axis-neighbours")
