"""regression-fit in reverse: R² from the F statistic."""

from examsmith import authoring as a
from examsmith.families.regression._sizes import Sized, draw_sizes


class Test(Sized):
    f: a.Fraction = a.given("The overall F statistic", above=0)

    def share(self, df: int) -> a.Fraction:
        return self.p * self.f / (self.p * self.f + df)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Test:
    n, p = draw_sizes(draw, difficulty)
    return Test(n=n, p=p, f=draw.decimal(2, 16, 0.1))


FORM = a.Form(settings="models")


@FORM.part
def r2(g: Test) -> a.Answer:
    return a.proportion(
        g.share(g.df),
        a.Wrong("unexplained-share", 1 - g.share(g.df)),
        a.Wrong("sums-for-mean-squares", g.f / (1 + g.f), "taking F as a ratio of sums of squares"),
        a.Wrong("wrong-df", g.share(g.n - 1), g.miscounted(g.n - 1)),
        a.Wrong("wrong-sum-of-squares", g.p * g.f / g.df, "giving the explained sum over the residual one"),
    )


@FORM.part(follows=["r2"])
def adjusted_r2(g: Test) -> a.Answer:
    left = (1 - g.share(g.df)) * (g.n - 1) / g.df
    return a.number(
        1 - left,
        a.Wrong("adjustment-confused", g.share(g.df), "making no adjustment"),
        a.Wrong("unexplained-share", left, "not subtracting the ratio from 1"),
        unit="proportion" if left <= 1 else "plain",
        within=(0 if left <= 1 else None, 1),
    )
