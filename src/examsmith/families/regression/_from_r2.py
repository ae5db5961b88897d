"""regression-fit in reverse: the total sum of squares from R²."""

from examsmith import authoring as a
from examsmith.families.regression._sizes import Sized, draw_sizes


class Share(Sized):
    r2: a.Fraction = a.given("R²", above=0, below=1)
    rss: a.Fraction = a.given("The residual sum of squares", above=0)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Share:
    n, p = draw_sizes(draw, difficulty)
    return Share(n=n, p=p, r2=draw.decimal(0.22, 0.88, 0.02), rss=draw.decimal(200, 1500, 10))


FORM = a.Form(settings="models")


@FORM.part
def tss(g: Share) -> a.Answer:
    return a.magnitude(
        g.rss / (1 - g.r2),
        a.Wrong("unexplained-share", g.rss / g.r2, "taking R² as the residuals' share"),
        a.Wrong("wrong-sum-of-squares", g.rss * g.r2 / (1 - g.r2), "giving the explained sum of squares"),
        a.Wrong("r2-for-r", g.rss / (1 - g.r2**2), "squaring R² again"),
    )


@FORM.part(follows=["tss"])
def f_statistic(g: Share) -> a.Answer:
    odds = g.r2 / (1 - g.r2)
    return a.magnitude(
        odds * g.df / g.p,
        a.Wrong("wrong-df", odds * (g.n - 1) / g.p, g.miscounted(g.n - 1)),
        a.Wrong("sums-for-mean-squares", odds),
        a.Wrong("unexplained-share", g.df / odds / g.p, "taking R² as the residuals' share"),
    )
