"""Two scores, of which the one that varies more need not classify better."""

import math

from examsmith import authoring as a

TIE = "Z1 and Z2 have the same variance, so neither is PC1"
# A standard deviation of 1 would hide the difference from a variance.
SPREADS = {"easy": "2 3 4 5 6 10", "medium": "0.4 0.5 0.6 0.8 1.2 1.5 2 2.5", "hard": "0.6 0.7 0.9 1.2 1.5 3"}
# Of Z1, in hundredths.
NOISE = [n * 10**power for power in range(3) for n in (*range(10, 21, 2), 15, 25, *range(30, 91, 10))]


class TwoScores(a.Givens):
    noise_variance: a.Fraction = a.given("The variance of Z1 within each class", above=0)
    mean: a.Fraction = a.given("The mean of Z2 in class +1; in class −1 it has the other sign")
    variance: a.Fraction = a.given("The variance of Z2 within each class", above=0)
    noise_mean: a.Fraction = a.given("The mean of Z1 in class +1, likewise", default=a.Fraction(0))

    def validate(self) -> None:
        possible = (self.mean * self.noise_mean) ** 2 < self.variance * self.noise_variance
        a.require(possible, "mean and noise_mean", "are too large for the scores to be uncorrelated")

    def derive(self) -> None:
        # For Z1 and Z2, a class mean's distance from zero and the variance within a class.
        self.scores = {1: (abs(self.noise_mean), self.noise_variance), 2: (abs(self.mean), self.variance)}
        self.overall = {i: variance + gap**2 for i, (gap, variance) in self.scores.items()}
        self.z = {i: gap and gap / a.sqrt(variance) for i, (gap, variance) in self.scores.items()}
        lead = self.overall[1] - self.overall[2]
        # Which of Z1 and Z2 is PC1; 0 when they vary alike.
        self.leader = 0 if lead == 0 else 1 if lead > 0 else 2
        # Whether the variances within a class would rank the scores the other way.
        self.is_overtaken = (self.noise_variance - self.variance) * lead < 0


def sample(draw: a.Draw, difficulty: a.Difficulty) -> TwoScores:
    sd, hard = draw.number(SPREADS[difficulty]), difficulty == "hard"
    step = a.Fraction(1, 10 if sd < 3 else 2)
    mean = step * draw.integer(math.ceil(0.35 * sd / step), int(1.8 * sd / step))
    # Below hard, z is a row of the table.
    draw.prefer(hard or 100 % (mean / sd).denominator == 0)
    mean, variance = draw.given("mean", mean), draw.given("variance", sd**2)
    overall = float(variance + mean**2)
    z = draw.number("0" if draw.pinned else "0 0 0 0.1 0.2 0.25 0.3 0.4 0.5 0.6")
    # At hard, Z2 leads only once the spread of its class means is counted.
    least, most = (float(variance), 6 * overall) if hard else (overall / 25, 60 * overall)
    span = (least, overall) if draw.chance(0.44) else (overall, most)
    low, high = (10**4 * end / float(1 + z**2) for end in span)
    options = [noise for noise in NOISE if 1.02 * low < noise**2 < high / 1.02]
    draw.prefer(options and z != mean / sd)
    noise = a.Fraction(draw.choice(options or NOISE), 100)
    return TwoScores(noise_variance=noise**2, mean=mean, variance=variance, noise_mean=z * noise)


FAMILY = a.Family(title="Two scores and two normal classes", settings="confusion/tasks")


def misjudged(g: TwoScores, score: int) -> list[a.Wrong]:
    """The mistakes in finding the accuracy of one score."""
    (gap, variance), z, overall = g.scores[score], float(g.z[score]), g.overall[score]
    by_variance = f"dividing {a.num(gap)} by the variance, {a.num(variance)}, instead of its square root"
    by_gap = f"using the whole distance between the means, {a.num(2 * gap)}, instead of {a.num(gap)}"
    by_overall = f"standardizing with the overall variance, {a.num(overall)}, instead of {a.num(variance)}"
    return [
        a.Wrong("variance-as-sd", a.Phi(float(gap / variance)), by_variance),
        a.Wrong("full-gap", a.Phi(2 * z), by_gap),
        # For a weak score, the two variances are too close for this mistake to show.
        a.Wrong("marginal-sd", a.Phi(gap / math.sqrt(overall)) if z > 0.3 else None, by_overall),
        a.Wrong("wrong-tail", a.Phi(-z), "taking the wrong side of zero, which gives the error rate"),
    ]


@FAMILY.part
def marginal_variance(g: TwoScores) -> a.Answer:
    by_square = f"squaring {a.num(g.variance)}, which is already a variance"
    return a.magnitude(
        g.overall[2],
        a.Wrong("variance-as-sd", g.variance**2 + g.mean**2, by_square),
        a.Wrong("no-between-variance", g.variance, "giving the variance within a class alone"),
        a.Wrong("full-gap", g.variance + 4 * g.mean**2, "squaring the whole distance between the means"),
    )


FAMILY.part(name="accuracy_z2")(lambda g: a.proportion(a.Phi(g.z[2]), *misjudged(g, 2)))


@FAMILY.part(chapter=12, follows=["marginal_variance"])
def share_pc1(g: TwoScores) -> a.Answer:
    share, within = max(g.overall.values()) / a.total(g.overall.values()), (g.noise_variance, g.variance)
    alone = a.Wrong("no-between-variance", max(within) / sum(within), "using the variances within a class")
    return a.proportion(share, alone, within=(a.Fraction(1, 2), 1))


@FAMILY.part(chapter=12, when=lambda g: g.leader, unless=TIE)
def accuracy_pc1(g: TwoScores) -> a.Answer:
    by_within = rf"comparing the variances within a class, and so taking \(Z_{3 - g.leader}\) for PC1"
    return a.proportion(
        a.Phi(g.z[g.leader]),
        a.Wrong("share-as-accuracy", share_pc1(g).value, "giving PC1's share of the variance"),
        a.Wrong("no-between-variance", a.Phi(g.z[3 - g.leader]) if g.is_overtaken else None, by_within),
        *misjudged(g, g.leader),
        follows=["accuracy_z2"] * (g.leader == 2),
    )


@FAMILY.part(chapter=12, when=lambda g: g.leader, unless=TIE)
def keep(g: TwoScores) -> a.Answer:
    right, other = ("pc1", "pc2") if (g.z[2] > g.z[1]) == (g.leader == 2) else ("pc2", "pc1")
    larger = a.Wrong("share-as-accuracy", "pc1", "assuming that more variance predicts better")
    within = a.Wrong("no-between-variance", other if g.is_overtaken else None)
    right = "either" if g.z[1] == g.z[2] else right
    return a.choice(right, ("pc1", "pc2", "either"), larger, within, shuffle=False)


FAMILY.written(chapter=12)
