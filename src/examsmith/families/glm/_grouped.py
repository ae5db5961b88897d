"""A likelihood ratio test that several groups share one probability, from their counts."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from examsmith import authoring as a
from examsmith.families.glm._levels import critical_values, lowest_level, verdict


class Groups(a.Givens):
    events: a.Wholes = a.given("The number of events in each group", at_least=0, size=(2, 3))
    trials: a.Wholes = a.given("The size of each group", at_least=1, at_most=10**6, size="events")

    def validate(self) -> None:
        a.require(all(k <= n for k, n in self.groups), "events", "cannot outnumber the trials")

    def derive(self) -> None:
        self.groups = list(zip(self.events, self.trials, strict=True))

    @property
    def critical(self) -> dict[str, float]:
        return critical_values(len(self.trials) - 1)

    @cached_property
    def logliks(self) -> tuple[float, float]:
        """Of the reduced and the full model."""
        return loglik([(sum(self.events), sum(self.trials))], float), loglik(self.groups, float)

    @property
    def rough(self) -> float:
        return 2 * (self.logliks[1] - self.logliks[0])


def loglik(groups: Iterable[tuple[int, int]], kind: type = a.Fraction) -> Any:
    """With each group at its own observed proportion."""
    return sum(count * a.log(kind(count) / n) for k, n in groups for count in (k, n - k) if count)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Groups:
    if "events" in draw.pinned or "trials" in draw.pinned:
        trials = draw.given("trials") or [max(events + 5, 20) for events in draw.given("events")]
        return Groups(events=draw.given("events", [draw.integer(0, n) for n in trials]), trials=tuple(trials))
    size, wanted = draw.shape("groups", (2, 2, 3)), draw.choice([*critical_values(1), "none"])
    while True:
        trials = tuple(draw.choice((10, 20, 25, 40, 50)) for _ in range(size))
        events = tuple(draw.integer(n // 10, n - n // 10) for n in trials)
        g = Groups(events=events, trials=trials)
        verdicts = {lowest_level(g.rough + margin, size - 1) for margin in (-0.05, 0.05)}
        if 1 < g.rough < 16 and verdicts == {wanted}:
            return g


FORM = a.Form(settings="portfolios")


@FORM.part
def statistic(g: Groups) -> a.Answer:
    pooled = sum(g.events) / sum(g.trials)
    events_only = 2 * sum(k * a.log(k / n / pooled) for k, n in g.groups if k)
    return a.magnitude(
        2 * (loglik(g.groups) - loglik([(sum(g.events), sum(g.trials))])),
        a.Wrong("factor-two-dropped", g.rough / 2),
        a.Wrong("non-events-dropped", events_only),
        a.Wrong("deviance-misread", -2 * g.logliks[1], "giving the full model's deviance"),
    )


@FORM.part
def level(g: Groups) -> a.Answer:
    size = len(g.trials)
    return verdict(g.rough, size - 1, (size, "counting a degree of freedom for every group"))
