"""A regression on a number, a categorical predictor and their interaction: one line a group."""

from typing import Any

from examsmith import authoring as a


class Lines(a.Givens):
    intercept: a.Fraction = a.given("The intercept")
    slope: a.Fraction = a.given("The coefficient of x")
    shifts: a.Numbers = a.given("The dummies' coefficients", size=(1, 2))
    tilts: a.Numbers = a.given("The coefficients of x times each dummy", size="shifts")
    x: a.Fraction = a.given("The value of x asked about")
    group: int = a.given("The group asked about; 0 is the baseline", default=1, at_least=0)
    other: int = a.given("The group that it is compared with", default=0, at_least=0)
    new_levels: int = a.given("The levels of another categorical predictor", default=4, at_least=2)

    def validate(self) -> None:
        a.require(max(self.group, self.other) <= len(self.shifts), "group", "or other is past the last group")
        a.require(self.group != self.other, "other", "must differ from group")

    def derive(self) -> None:
        self.shift_gap = self.shift(self.group) - self.shift(self.other)
        self.tilt_gap = self.tilt(self.group) - self.tilt(self.other)

    def shift(self, group: int) -> Any:
        return (0, *self.shifts)[group]

    def tilt(self, group: int) -> Any:
        return (0, *self.tilts)[group]

    def fitted(self, group: int, x: a.Fraction) -> Any:
        return self.intercept + self.shift(group) + (self.slope + self.tilt(group)) * x


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Lines:
    dummies = 1 if difficulty == "easy" and 2 not in (draw.given("group"), draw.given("other")) else 2
    dummies = draw.length("shifts", dummies)
    tilts = tuple(draw.decimal(0.3, 1.4, 0.1) * draw.choice((-1, 1)) for _ in range(dummies))
    group = draw.given("group", 0 if draw.given("other") else draw.shape("group", range(1, dummies + 1)))
    other = 3 - group if difficulty == "hard" and dummies == 2 and group else int(not group)
    crossings = draw.sample(range(2, 21), dummies)
    g = Lines(
        intercept=draw.decimal(30, 60, 1),
        slope=draw.decimal(1.5, 3.5, 0.1),
        shifts=tuple(-tilt * crossing for tilt, crossing in zip(tilts, crossings, strict=True)),
        tilts=tilts,
        x=draw.decimal(2, 18, 1),
        group=group,
        other=draw.given("other", other),
        new_levels=draw.integer(3, 12),
    )
    draw.prefer(g.tilt_gap and 1 < -g.shift_gap / g.tilt_gap < 21 and abs(g.shift_gap + g.tilt_gap * g.x) > 1)
    return g


FAMILY = a.Family(title="Dummy variables and interactions", settings="groups")


@FAMILY.part
def group_slope(g: Lines) -> a.Answer:
    shift, tilt = g.shift(g.group), g.tilt(g.group)
    return a.number(
        g.slope + tilt,
        a.Wrong("main-effect-only", g.slope),
        a.Wrong("interaction-only", tilt),
        a.Wrong("coefficient-misread", g.slope + tilt + shift, "adding the dummy's coefficient too"),
    )


@FAMILY.part(follows=["group_slope"])
def prediction(g: Lines) -> a.Answer:
    right = g.fitted(g.group, g.x)
    return a.number(
        right,
        a.Wrong("main-effect-only", right - g.tilt(g.group) * g.x),
        a.Wrong("interaction-only", right - g.slope * g.x, "leaving out the main effect of x"),
        a.Wrong("interaction-only", right - g.shift(g.group), "leaving out the dummy's own coefficient"),
        a.Wrong("baseline-mistaken", g.fitted(0, g.x), "using the baseline's line"),
    )


@FAMILY.part(follows=["prediction"])
def gap(g: Lines) -> a.Answer:
    right = g.shift_gap + g.tilt_gap * g.x
    from_baseline = g.fitted(g.group, g.x) - g.fitted(0, g.x)
    return a.number(
        right,
        a.Wrong("main-effect-only", g.shift_gap),
        a.Wrong("interaction-only", g.tilt_gap * g.x),
        a.Wrong("baseline-mistaken", from_baseline, "comparing with the baseline"),
        a.Wrong("wrong-sign", -right if g.other else None),
    )


@FAMILY.part(unless="the two lines are parallel")
def crossover(g: Lines) -> a.Answer:
    right, own = a.ratio(-g.shift_gap, g.tilt_gap), a.ratio(-g.shift(g.group), g.tilt(g.group))
    return a.number(
        right,
        a.Wrong("baseline-mistaken", own, "comparing with the baseline"),
        a.Wrong("wrong-sign", a.ratio(right, -1), "losing the sign in solving for x"),
        within=(0 if right and right > 0 else None, None),
    )


@FAMILY.part
def recoded(g: Lines) -> a.Answer:
    return a.number(
        -g.shift_gap,
        a.Wrong("baseline-mistaken", g.shift(g.other) if g.other else None, "keeping the old baseline"),
        a.Wrong("wrong-sign", g.shift_gap),
        a.Wrong("coefficient-misread", g.intercept + g.shift(g.other), "giving that group's own intercept"),
        a.Wrong("interaction-only", -g.tilt_gap, "giving the coefficient of its interaction with x"),
    )


@FAMILY.part
def coefficients(g: Lines) -> a.Answer:
    groups, added = len(g.shifts) + 1, g.new_levels - 1
    return a.count(
        groups * (2 + added),
        a.Wrong("dummies-miscounted", groups * (3 + added), "giving every new level a dummy"),
        a.Wrong("main-effect-only", 2 * groups + added, "leaving out the new interactions"),
    )
