"""A whole PCA by hand, from a few rows of two variables."""

from examsmith import authoring as a
from examsmith.families.pca._components import component_variance, diagonal_trap, pc1_share, score_on
from examsmith.families.pca._covariance import NEUTRAL, RAW_VALUES, Sample, suits

# The rows, the reach of each score, and the lines that PC1 may lie along. Each n - 1 divides tidily.
SHAPES = {
    "easy": (3, (6, 4), ((1, 1), (1, -1), (2, 1), (1, 2))),
    "medium": (5, (4, 2), ((1, 1), (2, 1), (1, 2))),
    "hard": (6, (3, 2), ((2, -1), (1, -2), (3, 1), (1, 3), (2, 1), (1, 2))),
}


class Rows(a.Givens):
    data: a.Matrix = a.given("A row of two values for each observation", size=(2, 30), columns=2, must="vary")

    def derive(self) -> None:
        self.sample = Sample(*a.transposed(self.data))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Rows:
    size, reaches, vectors = SHAPES[difficulty]
    x, y = draw.choice([v for v in vectors if v[1] > 0 or not draw.setting.in_step])
    # Uncorrelated scores, turned onto a whole-number direction, give whole data and rational eigenvalues.
    along, across = draw.uncorrelated(size, reaches)
    offsets = [(s * x + t * y, s * y - t * x) for s, t in zip(along, across, strict=True)]
    draw.insist(a.squares(along) > a.squares(across) and along[0] and len(set(offsets)) == size)
    means = [draw.integer(5, 20) - min(column) for column in a.transposed(offsets)]
    return Rows(data=tuple((means[0] + u, means[1] + v) for u, v in offsets))


FAMILY = a.Family(
    title="Components from data",
    settings="surveys",
    suits=lambda setting, g: suits(setting, g.sample),
    data=a.Data(givens="data", names="variables", neutral=NEUTRAL),
    area="",
)


@FAMILY.part(each=[1, 2])
def eigenvalue(g: Rows, number: int) -> a.Answer:
    s, j = g.sample, number - 1
    uncentred = a.Wrong("uncentred", s.uncentred.floats[j], RAW_VALUES)
    return component_variance(s, j, uncentred, diagonal_trap(s.eigen, j))


@FAMILY.part(follows=["eigenvalue_1", "eigenvalue_2"])
def share_pc1(g: Rows) -> a.Answer:
    e, raw = g.sample.eigen, g.sample.uncentred
    uncentred = a.Wrong("uncentred", raw.floats[0] / raw.trace, RAW_VALUES)
    return pc1_share(e, uncentred, diagonal_trap(e, 0, e.trace))


@FAMILY.part
def score_1(g: Rows) -> a.Answer:
    return score_on(g.sample.eigen, 0, g.data[0], a.differences(g.data[0], g.sample.means))
