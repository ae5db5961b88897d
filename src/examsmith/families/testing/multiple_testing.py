"""Rejections under Bonferroni's, Holm's and Benjamini and Hochberg's procedures."""

from examsmith import authoring as a


class Tests(a.Givens):
    p_values: a.Numbers = a.given("One for each null hypothesis", at_least=0, at_most=1, size=(2, 40))
    level: a.Fraction = a.given("The family-wise error rate or false discovery rate", above=0, below=1)
    wanted: int = a.given("The rejections for which the least level is asked", at_least=1)

    def validate(self) -> None:
        a.require(self.wanted <= self.m, "wanted", f"is more than the {self.m} tests")

    def derive(self) -> None:
        self.m = len(self.p_values)
        self.ranked = list(enumerate(sorted(self.p_values), 1))
        # The false discovery rate at which each p-value meets its own threshold.
        self.levels = [p * self.m / rank for rank, p in self.ranked]

    def threshold(self, rule: str, rank: int) -> a.Fraction:
        shares = {
            "bonferroni": (1, self.m),
            "holm": (1, self.m + 1 - rank),
            "bh": (rank, self.m),
            "none": (1, 1),
        }
        return self.level * a.Fraction(*shares[rule])

    def step_down(self, rule: str) -> int:
        return next((rank - 1 for rank, p in self.ranked if p > self.threshold(rule, rank)), self.m)

    def step_up(self, rule: str) -> int:
        return max((rank for rank, p in self.ranked if p <= self.threshold(rule, rank)), default=0)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Tests:
    m = draw.shape("m", {"easy": (8, 9), "medium": (9, 10), "hard": (10, 11)}[difficulty])
    m = draw.length("p_values", min(max(m, draw.given("wanted", 0)), 40))
    level = draw.number("0.05 0.1 0.15 0.2", name="level")
    # A sum of two draws, so that the counts are seldom near 0 or m, where options would give them away.
    strong = draw.integer(0, (m - 2) // 2) + draw.integer(0, (m - 2) // 2)
    # The rest lie near one of their thresholds, on either side, or above both.
    values = [level / m * draw.decimal(0.05, 0.95, 0.01) for _ in range(strong)]
    last = draw.integer(strong + 1, min(strong + 4, m - 1))
    for rank in range(strong + 1, m + 1):
        near = level * draw.choice((a.Fraction(1, m + 1 - rank), a.Fraction(rank, m)))
        near = near if rank <= last else level * rank / m * draw.number("1.4 1.4 2 5")
        values.append(min(near * draw.decimal(0.75, 1.25, 0.01), a.Fraction("0.97")))
    values = [a.rounded(value, 4) for value in values]
    draw.insist(len(set(values)) == m and all(values))
    shown = sorted(values) if difficulty == "easy" else draw.shuffled(values)
    drawn = Tests(p_values=draw.given("p_values", shown), level=level, wanted=draw.integer(2, max(2, m - 2)))
    # Rounding a threshold to four decimals must not change a verdict.
    limits = {drawn.threshold(rule, rank) for rule in ("holm", "bh") for rank in range(1, m + 1)}
    draw.prefer({a.rounded(limit, 4) for limit in limits}.isdisjoint(set(values) - limits))
    has_gap = drawn.step_up("bh") > drawn.step_down("bh") or drawn.step_up("holm") > drawn.step_down("holm")
    draw.prefer(has_gap or difficulty == "easy" or draw.chance(0.2))
    return drawn


FAMILY = a.Family(title="Many tests at once", settings="screens")


@FAMILY.part
def family_error(g: Tests) -> a.Answer:
    none = a.power(1 - g.level, g.m)
    return a.proportion(
        1 - none,
        a.Wrong("bound-as-rate", g.m * g.level if g.m * g.level <= 1 else None),
        a.Wrong("no-correction", g.level, "giving the chance for a single test"),
        a.Wrong("complement", none),
    )


def _rejections(g: Tests, count: int, *wrongs: a.Wrong) -> a.Answer:
    others = {
        "Bonferroni": g.step_up("bonferroni"),
        "Holm": g.step_down("holm"),
        "Benjamini–Hochberg": g.step_up("bh"),
    }
    confused = (
        a.Wrong("procedures-confused", n, f"following the {name} procedure") for name, n in others.items()
    )
    # A count that two mistakes give is put down to the first.
    by_count = {
        w.value: w for w in reversed([*wrongs, a.Wrong("no-correction", g.step_up("none")), *confused])
    }
    return a.count(count, *reversed(by_count.values()), within=(0, g.m))


@FAMILY.part
def bonferroni(g: Tests) -> a.Answer:
    return _rejections(g, g.step_up("bonferroni"))


@FAMILY.part
def holm(g: Tests) -> a.Answer:
    onward = a.Wrong("step-direction", g.step_up("holm"), "going on to the last p-value that passes")
    return _rejections(g, g.step_down("holm"), onward)


@FAMILY.part
def benjamini_hochberg(g: Tests) -> a.Answer:
    stopped = a.Wrong("step-direction", g.step_down("bh"), "stopping at the first p-value that fails")
    return _rejections(g, g.step_up("bh"), stopped)


@FAMILY.part
def least_level(g: Tests) -> a.Answer:
    p = g.ranked[g.wanted - 1][1]
    return a.proportion(
        min(g.levels[g.wanted - 1 :]),
        a.Wrong("step-direction", g.levels[g.wanted - 1], "overlooking that a larger p-value can pass first"),
        a.Wrong("no-correction", p, "giving the p-value itself"),
        a.Wrong("procedures-confused", p * g.m if p * g.m < 1 else None, "using Bonferroni's threshold"),
    )
