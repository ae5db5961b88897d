"""The sample autocovariance and autocorrelation of a series."""

from examsmith import authoring as a
from examsmith.families.series import _correlogram
from examsmith.families.series._observed import Varying, deviations, level, own_series, suits


class Lagged(Varying):
    lag: int = a.given("The number of periods between the values compared", default=1, at_least=1)

    def validate(self) -> None:
        super().validate()
        a.require(self.lag < self.size, "lag", f"must be less than the {self.size} values of the series")

    def derive(self) -> None:
        super().derive()
        self.size = len(self.series)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Lagged:
    size = draw.shape("size", {"easy": (5, 6), "medium": (6, 7, 8), "hard": (16, 20, 25)}[difficulty])
    lag = draw.given("lag", draw.shape("lag", (2, 2, 3)) if difficulty == "medium" else 1)
    mean = level(draw)
    series = [mean + deviation for deviation in deviations(draw, min(max(size, lag + 3), 100))]
    lagged = Lagged(series=draw.given("series", series), lag=lag)
    draw.prefer(abs(lagged.r(lag)) > a.Fraction(1, 10))
    return lagged


FAMILY = a.Family(
    title="Autocorrelation", settings="series", suits=suits, data=own_series(5, 7), forms=[_correlogram.FORM]
)


@FAMILY.part
def autocovariance(g: Lagged) -> a.Answer:
    products, pairs = g.products(g.lag), g.size - g.lag
    return a.number(
        products / g.size,
        a.Wrong("pairs-as-sample", products / pairs, f"dividing by the number of pairs, {pairs}"),
        a.Wrong("total-for-average", products, "stopping at the sum of products"),
        a.Wrong("series-uncentred", g.products(g.lag, centred=False) / g.size),
    )


@FAMILY.part(follows=["autocovariance"])
def autocorrelation(g: Lagged) -> a.Answer:
    earlier, later = g.series[: -g.lag], g.series[g.lag :]
    spreads = float(a.squares(a.centred(earlier)) * a.squares(a.centred(later)))
    pearson = a.ratio(a.dot(a.centred(earlier), a.centred(later)), a.sqrt(spreads))
    by_pairs = "averaging the products over the pairs, but the squares over all the values"
    return a.number(
        g.r(g.lag),
        a.Wrong("pairs-as-sample", pearson, "finding the ordinary correlation of the lagged pairs"),
        a.Wrong("pairs-as-sample", g.r(g.lag) * g.size / (g.size - g.lag), by_pairs),
        a.Wrong("series-uncentred", g.r(g.lag, centred=False)),
        a.Wrong("period-off-by-one", g.r(g.lag - 1) if g.lag > 1 else None, f"using lag {g.lag - 1}"),
        within=(-1, 1),
    )
