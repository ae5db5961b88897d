"""The answers that families take from the components of a 2x2 covariance matrix."""

from examsmith import authoring as a
from examsmith.families.pca._covariance import Sample

NO_DIRECTION = "the eigenvalues are equal, so no one direction is PC1"


def component_variance(s: Sample, j: int, *wrongs: a.Wrong) -> a.Answer:
    """The variance of component j + 1."""
    n, e = s.size, s.eigen
    by_n = a.Wrong("divisor-n", e.floats[j] * (n - 1) / n, f"dividing by {n} instead of {n - 1}")
    summed = a.Wrong("total-for-average", e.floats[j] * (n - 1), f"not dividing the sums by {n - 1}")
    return a.magnitude(e.values[j], by_n, *wrongs, summed, follows=["eigenvalue_1"][:j])


def diagonal_trap(e: a.Eigen, j: int, over: a.Fraction | int = 1) -> a.Wrong:
    """A variable's variance read as that of component j + 1, and carried into a ratio by `over`."""
    entry = sorted((e.a, e.d), reverse=True)[j]
    by = f"taking the diagonal entry {a.num(entry)} for an eigenvalue"
    return a.Wrong("diagonal-eigen", entry / over, by)


def pc1_share(e: a.Eigen, *wrongs: a.Wrong) -> a.Answer:
    """PC1's share of the total variance."""
    other = a.Wrong("complement", e.floats[1] / e.trace, "giving the share of PC2")
    also = [] if e.rational else [a.rounded(e.values[0]) / e.trace]
    return a.proportion(e.values[0] / e.trace, *wrongs, other, also=also)


def score_on(e: a.Eigen, j: int, observation: a.Numbers, centred: a.Numbers) -> a.Answer:
    """An observation's score on component j + 1."""
    v, loadings = e.vectors[j], [a.rounded(entry) for entry in e.directions[j]]
    length = a.sqrt(a.squares(v))
    by = f"using the weights {a.listed(v)} without dividing by their length" if e.rational else ""
    return a.number(
        None if e.tied else a.dot(v, centred) / length,
        a.Wrong("unnormalized", a.dot(v, centred) if e.rational else None, by),
        a.Wrong("uncentred", a.dot(v, observation) / length, "scoring without subtracting the means"),
        also=[a.dot(loadings, centred)],
        unless=NO_DIRECTION,
    )
