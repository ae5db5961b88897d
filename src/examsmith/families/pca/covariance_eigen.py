"""Eigenvalues and the first direction, from a 2x2 or 3x3 covariance matrix."""

import math
from itertools import permutations, product

from examsmith import authoring as a
from examsmith.families.pca._covariance import from_table, suits

SLOPES = [(x, y) for x in range(1, 5) for y in range(-4, 5) if y and math.gcd(x, y) == 1]
REPEATED = "the largest eigenvalue is repeated, so no one direction varies most"
SPACE = [v for v in product(range(3), range(-2, 3), range(-2, 3)) if math.gcd(*v) == 1]


class Decomposed(a.Givens):
    covariance: a.Matrix = a.given("The covariance matrix, 2x2 or 3x3", size=(2, 3), must="be a covariance")

    def derive(self) -> None:
        self.diagonal = a.diagonal(self.covariance)
        self.eigen = a.Eigen(self.covariance) if len(self.covariance) == 2 else a.Eigen3(self.covariance)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Decomposed:
    forms = {"easy": ["pair"], "medium": ["pair", "pair", "loner"], "hard": ["loner", "full", "full"]}
    form, least = draw.shape("form", forms[difficulty]), draw.integer(1, 6)
    if form == "pair":
        matrix = draw.covariance(SLOPES, 30 if difficulty == "easy" else 50)
    elif form == "loner":
        # One variable is uncorrelated with the other two.
        u = draw.shuffled((0, *draw.choice(SLOPES)))
        matrix = a.factor_covariance(
            [least if w else draw.integer(1, 30) for w in u], (draw.integer(1, 2), u)
        )
    else:
        first = draw.choice([v for v in SPACE if all(v)])
        second = draw.choice([v for v in SPACE if a.dot(first, v) == 0])
        matrix = a.factor_covariance([least] * 3, (draw.integer(1, 4), first), (draw.integer(1, 2), second))
    g = Decomposed(covariance=matrix)
    draw.insist(suits(draw.setting, g) and len(set(g.eigen.values)) == len(matrix))
    draw.insist(form != "full" or all(map(all, matrix)))
    # If the lone variable were PC1, its direction would take no work, while a classmate's takes plenty.
    draw.insist(form != "loner" or g.eigen.values[0] not in g.diagonal)
    return g


FAMILY = a.Family(
    title="Components from a covariance matrix",
    settings="surveys",
    suits=suits,
    data=from_table(most=3),
    area="",
)


@FAMILY.part
def eigenvalues(g: Decomposed) -> a.Answer:
    # Fillers keep the sum and any evident eigenvalue, so that neither is a shortcut.
    values, evident = [a.rounded(value) for value in g.eigen.values], getattr(g.eigen, "root", None)
    kept = [values.pop(1 if evident is None else g.eigen.values.index(evident))] if values[2:] else []
    step = a.Fraction(10) ** math.floor(math.log10(g.eigen.trace / 8))
    pairs = [(values[0] + times * step, values[1] - times * step) for times in range(-5, 6) if times]
    fillers = [sorted((high, low, *kept), reverse=True) for high, low in pairs if high > low > 0]
    wrong = a.Wrong("diagonal-eigen", sorted(g.diagonal, reverse=True), "reading off the variances")
    return a.vector(g.eigen.values, wrong, within=(0, g.eigen.trace), fillers=fillers)


@FAMILY.part(when=lambda g: not g.eigen.tied, unless=REPEATED, follows=["eigenvalues"])
def direction_1(g: Decomposed) -> a.Answer:
    v, widest = g.eigen.vector(0), g.diagonal.index(max(g.diagonal))
    floats, axis = [float(entry) for entry in v], [int(i == widest) for i in range(len(v))]
    with_one = [entry / max(floats, key=abs) for entry in floats] if v[2:] else None
    # The same loadings in another order, with other signs.
    signed = (product(*((x, -x) for x in order)) for order in permutations(a.unit(floats)))
    return a.direction(
        a.unit(v),
        a.Wrong("unnormalized", v, "stopping before dividing the eigenvector by its length"),
        a.Wrong("unnormalized", with_one, "setting one entry to 1 and not dividing by the length"),
        a.Wrong("diagonal-eigen", axis, "taking the variable with the largest variance as PC1"),
        fillers=sorted({w for ws in signed for w in ws if next(filter(None, w)) > 0}),
    )


@FAMILY.part(follows=["eigenvalues"])
def share_pc1(g: Decomposed) -> a.Answer:
    e, roots = g.eigen, [math.sqrt(a.rounded(value, 24)) for value in g.eigen.values]
    return a.proportion(
        e.values[0] / e.trace,
        a.Wrong("diagonal-eigen", max(g.diagonal) / e.trace, "taking the largest variance for PC1's"),
        a.Wrong("sd-share", roots[0] / sum(roots), "taking the square root of each eigenvalue first"),
        within=(a.Fraction(1, len(roots)), 1),
    )
