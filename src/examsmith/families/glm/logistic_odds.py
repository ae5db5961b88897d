"""Odds, probabilities and odds ratios from a fitted logistic regression."""

import math

from examsmith import authoring as a

# Log-odds beyond this are a probability within 1e-17 of 0 or 1.
MAX_LOG_ODDS = 40


class Fit(a.Givens):
    intercept: a.Fraction = a.given("The intercept, on the log-odds scale")
    slopes: a.Numbers = a.given("Each predictor's coefficient", size=(1, 12))
    x: a.Numbers = a.given("One case's value of each predictor", size="slopes")
    increase: a.Fraction = a.given("The rise in the first predictor, for the odds ratio", default=1, above=0)

    def validate(self) -> None:
        a.require(
            abs(self.log_odds) <= MAX_LOG_ODDS,
            "intercept, slopes and x",
            f"give log-odds beyond ±{MAX_LOG_ODDS}, so the probability is all but 0 or 1",
        )

    def derive(self) -> None:
        self.log_odds = self.intercept + a.dot(self.slopes, self.x)
        # The log-odds without the first predictor's term.
        self.rest = self.log_odds - self.slopes[0] * self.x[0]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Fit:
    size = draw.length("slopes", {"easy": 1, "medium": 2, "hard": 3}[difficulty])
    slopes = draw.given("slopes", [draw.decimal(*draw.setting.slopes[i % 3]) for i in range(size)])
    x = draw.given("x", [draw.decimal(*draw.setting.values[i % 3]) for i in range(size)])
    terms = sum(slope * value for slope, value in zip(slopes, x, strict=False))
    fit = Fit(
        intercept=draw.given("intercept", a.rounded(draw.decimal(-2.5, 1.2, 0.1) - terms, 1)),
        slopes=slopes,
        x=x,
        increase=a.Fraction(1 if difficulty == "easy" or draw.pinned else draw.integer(2, 5)),
    )
    draw.insist(fit.intercept and 0.2 <= abs(fit.log_odds) <= 3)
    if fit.slopes[0]:
        low, high, _ = draw.setting.values[0]
        draw.insist(low <= -fit.rest / fit.slopes[0] <= 1.5 * high)
    return fit


FAMILY = a.Family(title="Reading a logistic regression", settings="events")


@FAMILY.part
def odds(g: Fit) -> a.Answer:
    chance = a.logistic(float(g.log_odds))
    return a.magnitude(
        a.exp(g.log_odds),
        a.Wrong("odds-for-probability", chance, "giving the probability instead of the odds"),
        a.Wrong("log-odds-for-odds", g.log_odds),
        a.Wrong("odds-against", math.exp(-g.log_odds)),
    )


@FAMILY.part(follows=["odds"])
def probability(g: Fit) -> a.Answer:
    log_odds, dropped = float(g.log_odds), f"leaving out the intercept, {a.num(g.intercept)}"
    return a.proportion(
        a.logistic(g.log_odds),
        a.Wrong("odds-for-probability", math.exp(g.log_odds), "stopping at the odds"),
        a.Wrong("odds-against", a.logistic(-log_odds), "finding the probability that it does not happen"),
        a.Wrong("intercept-dropped", a.logistic(log_odds - g.intercept), dropped),
    )


@FAMILY.part(unless=f"the first slope moves the log-odds by more than {MAX_LOG_ODDS}")
def odds_ratio(g: Fit) -> a.Answer | None:
    slope, change, rise = g.slopes[0], g.slopes[0] * g.increase, a.num(g.increase)
    if max(abs(slope), abs(change)) > MAX_LOG_ODDS:
        return None
    once = math.exp(slope) if g.increase != 1 else None
    multiplied = f"multiplying the factor for 1 unit by {rise} instead of raising it to that power"
    return a.magnitude(
        a.exp(change),
        a.Wrong("log-odds-for-odds", change, "giving the change in the log-odds"),
        a.Wrong("ratio-not-compounded", once, f"finding the factor for 1 unit, not {rise}"),
        a.Wrong("ratio-not-compounded", once and g.increase * once, multiplied),
        a.Wrong("odds-against", math.exp(-change), "dividing the old odds by the new"),
    )


@FAMILY.part(unless="the first slope is 0, so that predictor cannot move the probability")
def even_odds(g: Fit) -> a.Answer:
    slope = g.slopes[0]
    return a.number(
        a.ratio(-g.rest, slope),
        a.Wrong("half-as-log-odds", a.ratio(a.Fraction(1, 2) - g.rest, slope)),
        a.Wrong("log-odds-for-odds", a.ratio(1 - g.rest, slope), "setting the log-odds, not the odds, to 1"),
        within=(0 if g.rest * slope < 0 else None, None),
    )
