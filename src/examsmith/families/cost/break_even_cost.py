"""The cost of a miss, or the prevalence, at which two classifiers tie."""

from examsmith import authoring as a
from examsmith.families.confusion._table import Table, suits
from examsmith.families.cost._costs import draw_costs, from_rounded, lower, swapping

PER_CENT = {"easy": (5, 10, 20, 25, 40), "medium": range(5, 41, 5), "hard": (4, 16, 24, 25, 30, 32, 40)}
NO_TRADE = "one model is at least as good in both classes, so there is no trade-off"


class Rivals(a.Givens):
    sensitivities: a.Numbers = a.given("The sensitivities of models A and B", at_least=0, at_most=1, size=2)
    specificities: a.Numbers = a.given("The specificities of models A and B", at_least=0, at_most=1, size=2)
    prevalence: a.Fraction = a.given("The share of cases that are positive", above=0, below=1)
    cost_fn: a.Fraction = a.given("The cost of a false negative", above=0)
    cost_fp: a.Fraction = a.given("The cost of a false positive", above=0)

    def derive(self) -> None:
        rates = zip("ab", self.sensitivities, self.specificities, strict=True)
        self.shares = {m: Table.from_rates(self.prevalence, found, cleared) for m, found, cleared in rates}
        # The model that misses fewer positives.
        self.keener = lower(self.sensitivities[1], self.sensitivities[0])
        gain = self.sensitivities[1] - self.sensitivities[0]
        loss = self.specificities[0] - self.specificities[1]
        # The sensitivity that the keener model gains and the specificity that it loses, if it does both.
        self.trade: a.Numbers = (abs(gain), abs(loss)) if gain * loss > 0 else ()


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Rivals:
    cost_fp, _ = draw_costs(draw, "easy")
    unit, step = draw.setting.cost_unit, 0.05 if difficulty == "easy" else 0.01
    p = a.ratio(draw.choice([n for n in PER_CENT[difficulty] if n <= draw.setting.most_percent]), 100)
    gain, loss = draw.decimal(0.05, 0.25, 0.05), draw.decimal(step, 0.2, step)
    found, cleared, order = draw.decimal(0.5, 0.7, 0.05), draw.decimal(0.85, 0.98, step), draw.choice((1, -1))
    even = cost_fp * (1 - p) * loss / (p * gain)
    draw.prefer(even.denominator == 1 and 2 * cost_fp <= even <= 20 * cost_fp)
    g = Rivals(
        sensitivities=draw.given("sensitivities", (found, found + gain)[::order]),
        specificities=draw.given("specificities", (cleared, cleared - loss)[::order]),
        prevalence=p,
        cost_fn=unit * max(round(even * draw.number("0.5 0.6 0.7 0.8 1.2 1.4 1.6 2") / unit), 1),
        cost_fp=cost_fp,
    )
    # With as many errors of each kind, exchanging the costs would do no harm.
    draw.insist(g.trade and g.cost_fn != even and all(t.fn != t.fp for t in g.shares.values()))
    return g


FAMILY = a.Family(title="Where two classifiers break even", settings="confusion/tasks", suits=suits)


@FAMILY.part(each="ab")
def cost(g: Rivals, m: str) -> a.Answer:
    t, prices = g.shares[m], (g.cost_fn, g.cost_fp)
    rates = a.Wrong("cost-no-prevalence", a.dot((1 - t.sensitivity, 1 - t.specificity), prices))
    swapped = a.Wrong("cost-swap", a.dot((t.fp, t.fn), prices), swapping(*prices))
    return a.dollars(a.dot((t.fn, t.fp), prices), rates, swapped, also=from_rounded((t.fn, t.fp), prices))


@FAMILY.part(follows=["cost_a", "cost_b"])
def better(g: Rivals) -> a.Answer:
    first, second = cost(g, "a"), cost(g, "b")
    pairs = zip(first.wrongs, second.wrongs, strict=True)
    slips = [one._replace(value=lower(one.value, other.value)) for one, other in pairs]
    slips += [a.Wrong("accuracy-picks", lower(g.shares["b"].accuracy, g.shares["a"].accuracy))]
    slips += [a.Wrong("misses-pick", g.keener)]
    right = lower(first.value, second.value)
    return a.choice(right, ("a", "b", "tie"), *slips, shuffle=False)


@FAMILY.part(when=lambda g: g.trade, unless=NO_TRADE)
def break_even_cost(g: Rivals) -> a.Answer:
    gain, loss = g.trade
    saved, added = g.prevalence * gain, (1 - g.prevalence) * loss
    worth = added / saved
    rough = a.rounded(worth, 4), a.ratio(a.rounded(added, 4), a.rounded(saved, 4))
    rates = a.Wrong("cost-no-prevalence", g.cost_fp * loss / gain)
    swapped = a.Wrong("cost-swap", g.cost_fp / worth, "putting the known cost on the false negatives")
    return a.dollars(g.cost_fp * worth, rates, swapped, also=[g.cost_fp * x for x in rough if x])


@FAMILY.part(when=lambda g: g.trade, unless=NO_TRADE)
def break_even_prevalence(g: Rivals) -> a.Answer:
    (gain, loss), fn, fp = g.trade, g.cost_fn, g.cost_fp
    return a.proportion(
        fp * loss / (fp * loss + fn * gain),
        a.Wrong("cost-swap", fn * loss / (fn * loss + fp * gain), swapping(fn, fp)),
        a.Wrong("unweighted-error", loss / (loss + gain), "equating the error rates instead of the costs"),
        a.Wrong("wrong-positive", fn * gain / (fp * loss + fn * gain), "solving for the share of negatives"),
    )


@FAMILY.part(when=lambda g: g.trade, unless=NO_TRADE)
def rising(g: Rivals) -> a.Answer:
    other = a.Wrong("wrong-positive", "b" if g.keener == "a" else "a", "favouring the higher specificity")
    return a.choice(g.keener, ("a", "b"), other, shuffle=False)
