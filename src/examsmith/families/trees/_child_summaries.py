"""A regression split, worked back from the size, mean and variance of each child."""

from examsmith import authoring as a


class Children(a.Givens):
    sizes: a.Wholes = a.given("The number of cases in each child", at_least=2, size=2)
    means: a.Numbers = a.given("Each child's mean response", size=2)
    variances: a.Numbers = a.given("Each child's sample variance, with divisor n − 1", at_least=0, size=2)

    def derive(self) -> None:
        self.centre = a.Fraction(a.dot(self.sizes, self.means) / sum(self.sizes))

    def between(self, centre: a.Fraction) -> a.Fraction:
        return a.Fraction(a.dot(self.sizes, [(mean - centre) ** 2 for mean in self.means]))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Children:
    total = draw.choice((20, 25, 40, 50))
    left = draw.integer(5, total - 5, 5)
    draw.insist(2 * left != total)
    means = tuple(draw.shuffled(draw.numbers(2, 8, 20, distinct=True)))
    return Children(sizes=(left, total - left), means=means, variances=draw.numbers(2, 3, 16))


FORM = a.Form(settings="amounts")


@FORM.part
def rss_after(g: Children) -> a.Answer:
    return a.magnitude(
        a.dot([size - 1 for size in g.sizes], g.variances),
        a.Wrong("variances-added", sum(g.variances)),
        a.Wrong("divisor-n", a.dot(g.sizes, g.variances), "multiplying each variance by n, not n − 1"),
    )


@FORM.part(follows=["rss_after"])
def rss_before(g: Children) -> a.Answer:
    after, by = rss_after(g).value, "taking the plain average of the two means as the node's mean"
    return a.magnitude(
        after + g.between(g.centre),
        a.Wrong("unweighted-children", after + g.between(a.mean(g.means)), by),
        a.Wrong("rss-for-reduction", g.between(g.centre), "stopping at the reduction in RSS"),
        a.Wrong("rss-for-reduction", after),
    )
