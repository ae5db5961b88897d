"""The cost of a miss, or the prevalence, at which two classifiers tie."""

from functools import cached_property

from examsmith.authoring import (
    Answer,
    Answers,
    Difficulty,
    Draw,
    Family,
    Fraction,
    Givens,
    Numbers,
    Wrong,
    choice,
    dollars,
    given,
    proportion,
    undefined,
)
from examsmith.families.confusion._settings import TASKS
from examsmith.families.confusion._table import Table
from examsmith.families.cost._costs import alarm_cost, lower, swapping

PER_CENT = {"easy": (10, 20, 25), "medium": (4, 5, 8, 10, 15, 20), "hard": (2, 4, 5, 8, 10, 12)}


class Rivals(Givens):
    sensitivities: Numbers = given("The sensitivities of models A and B", at_least=0, at_most=1, size=2)
    specificities: Numbers = given("The specificities of models A and B", at_least=0, at_most=1, size=2)
    prevalence: Fraction = given("The share of cases that are positive", above=0, below=1)
    cost_fn: Fraction = given("The cost of a false negative", above=0)
    cost_fp: Fraction = given("The cost of a false positive", above=0)

    @cached_property
    def shares(self) -> dict[str, Table]:
        rates = zip("ab", self.sensitivities, self.specificities, strict=True)
        return {model: Table.from_rates(self.prevalence, found, cleared) for model, found, cleared in rates}

    @property
    def keener(self) -> str:
        """The model that misses fewer positives."""
        return lower(self.sensitivities[1], self.sensitivities[0])

    @cached_property
    def trade(self) -> tuple[Fraction, Fraction] | None:
        """The sensitivity that the keener model gains and the specificity that it loses, if it does both."""
        gain = self.sensitivities[1] - self.sensitivities[0]
        loss = self.specificities[0] - self.specificities[1]
        return (abs(gain), abs(loss)) if gain * loss > 0 else None


def sample(draw: Draw, difficulty: Difficulty) -> Rivals:
    cost_fp, unit = alarm_cost(draw), draw.setting.cost_unit
    prevalence = draw.given("prevalence", Fraction(draw.choice(PER_CENT[difficulty]), 100))
    gain = draw.choice((10, 20) if difficulty == "easy" else (5, 10, 12, 15, 20, 25))
    loss = draw.integer(5, 20, 5) if difficulty == "easy" else draw.integer(2, 15)
    sensitivity = draw.integer(55, 95 - gain, 5)
    specificity = draw.integer(85, 95, 5) if difficulty == "easy" else draw.integer(88, 98)
    order = draw.choice((1, -1))
    sensitivities = draw.given(
        "sensitivities", tuple(Fraction(n, 100) for n in (sensitivity, sensitivity + gain)[::order])
    )
    specificities = tuple(Fraction(n, 100) for n in (specificity, specificity - loss)[::order])
    even = cost_fp * (1 - prevalence) * loss / (prevalence * gain)
    draw.insist(even.denominator == 1 and 3 * cost_fp <= even <= 20 * cost_fp)
    # The stated cost of a miss lies on either side of the break-even cost, never on it.
    factor = draw.choice((0.5, 0.6, 0.7, 0.8, 1.2, 1.4, 1.6, 2))
    rivals = Rivals(
        sensitivities=sensitivities,
        specificities=draw.given("specificities", specificities),
        prevalence=prevalence,
        cost_fn=Fraction(unit * max(round(even * factor / unit), 1)),
        cost_fp=cost_fp,
    )
    draw.insist(rivals.trade and rivals.cost_fn != even)
    # With as many errors of each kind, exchanging the costs would do no harm.
    draw.insist(all(table.fn != table.fp for table in rivals.shares.values()))
    return rivals


def _break_even(g: Rivals) -> dict[str, Answer]:
    if g.trade is None:
        reason = "one model is at least as good in both classes, so there is no trade-off"
        return dict.fromkeys(("break_even_cost", "break_even_prevalence", "rising"), undefined(reason))
    gain, loss = g.trade
    saved, added = g.prevalence * gain, (1 - g.prevalence) * loss
    prevalence = g.cost_fp * loss / (g.cost_fp * loss + g.cost_fn * gain)
    other = "b" if g.keener == "a" else "a"
    return {
        "break_even_cost": dollars(
            g.cost_fp * added / saved,
            Wrong("cost-no-prevalence", g.cost_fp * loss / gain),
            Wrong("cost-swap", g.cost_fp * saved / added, "putting the known cost on the false negatives"),
        ),
        "break_even_prevalence": proportion(
            prevalence,
            Wrong(
                "cost-swap",
                g.cost_fn * loss / (g.cost_fn * loss + g.cost_fp * gain),
                swapping(g.cost_fn, g.cost_fp),
            ),
            Wrong("unweighted-error", loss / (loss + gain), "equating the error rates instead of the costs"),
            Wrong("wrong-positive", 1 - prevalence, "solving for the share of negatives"),
        ),
        "rising": choice(
            g.keener,
            ("a", "b"),
            Wrong("wrong-positive", other, "favouring the model that does better on the negatives"),
            shuffle=False,
        ),
    }


def solve(g: Rivals) -> Answers:
    a, b = g.shares.values()
    costs = [table.fn * g.cost_fn + table.fp * g.cost_fp for table in (a, b)]
    swapped = [table.fn * g.cost_fp + table.fp * g.cost_fn for table in (a, b)]
    unweighted = [t.fn / t.positives * g.cost_fn + t.fp / t.negatives * g.cost_fp for t in (a, b)]
    slips = [("cost-no-prevalence", unweighted, ""), ("cost-swap", swapped, swapping(g.cost_fn, g.cost_fp))]
    return {
        **{
            f"cost_{model}": dollars(costs[i], *(Wrong(trap, values[i], by) for trap, values, by in slips))
            for i, model in enumerate("ab")
        },
        "better": choice(
            lower(*costs),
            ("a", "b", "tie"),
            *(Wrong(trap, lower(*values), by) for trap, values, by in slips),
            Wrong("accuracy-picks", lower(b.accuracy, a.accuracy)),
            Wrong("misses-pick", g.keener),
            shuffle=False,
            follows=["cost_a", "cost_b"],
        ),
        **_break_even(g),
    }


FAMILY = Family(
    name="break-even-cost",
    topic="cost",
    title="Where two classifiers break even",
    givens=Rivals,
    sample=sample,
    solve=solve,
    parts=("cost_a", "cost_b", "better", "break_even_cost", "break_even_prevalence", "rising"),
    traps=(
        "cost-no-prevalence",
        "cost-swap",
        "unweighted-error",
        "wrong-positive",
        "accuracy-picks",
        "misses-pick",
    ),
    asks={
        "easy": ["cost_a cost_b break_even_cost", "cost_a better break_even_cost"],
        "medium": ["better break_even_cost", "cost_b better break_even_cost", "cost_a break_even_prevalence"],
        "hard": [
            "break_even_cost break_even_prevalence rising",
            "better break_even_cost break_even_prevalence",
        ],
    },
    settings=TASKS,
)
