"""How a student stands with each trap, and when it is due. FSRS sets the intervals."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from fsrs import Card, Rating, Scheduler, State
from msgspec import Struct
from msgspec.structs import replace

from examsmith.marking import Mark
from examsmith.model import Part, Problem

# A missed trap must be avoided on two later questions before it is put off for days.
_STEPS = (timedelta(minutes=1), timedelta(minutes=10))
# The exam is months away at most, so nothing is put off for longer.
_LONGEST_DAYS = 60
_FSRS = Scheduler(
    learning_steps=_STEPS, relearning_steps=_STEPS, maximum_interval=_LONGEST_DAYS, enable_fuzzing=False
)


class Attempt(Struct, frozen=True):
    """One marked part."""

    problem: Problem
    part: Part
    typed: str
    mark: Mark
    # When the problem was shown, and when this part was answered.
    asked: datetime
    at: datetime
    hinted: bool = False

    @property
    def traps(self) -> list[str]:
        """The traps that the part tested. A typed number can reveal one that no option offered."""
        return list(dict.fromkeys([*(trap.id for trap in self.part.tested_traps), *self.mark.traps]))


class Standing(Struct, frozen=True):
    id: str
    title: str
    card: Card
    met: int = 0
    fell: int = 0

    @property
    def missed(self) -> bool:
        """Fallen for, and not avoided since."""
        return self.card.step == 0

    @property
    def judged(self) -> bool:
        """Fallen for or avoided. A trap met only in answers that were wrong in another way is neither."""
        return self.card.last_review is not None

    @property
    def settled(self) -> bool:
        """Avoided often enough to be put off for days."""
        return self.card.state == State.Review

    @property
    def weakness(self) -> tuple[bool, bool, float]:
        """Sorts the traps that most need work last."""
        return self.missed, self.fell > 0 and not self.settled, self.fell / (self.met + 1)


def updated(standings: Mapping[str, Standing], attempt: Attempt) -> list[Standing]:
    """The new standing of each trap that the attempt tested."""
    titles = {trap.id: trap.title for trap in attempt.part.traps}
    return [
        _after(standings.get(trap) or Standing(trap, titles[trap], _new_card(attempt.at)), attempt)
        for trap in attempt.traps
    ]


def weakest_first(standings: Mapping[str, Standing]) -> list[Standing]:
    by_date = sorted(standings.values(), key=lambda standing: (standing.card.due, standing.id))
    return sorted(by_date, key=lambda standing: standing.weakness, reverse=True)


def intervals(first: Rating) -> list[float]:
    """The seconds until a trap is due after this first rating, and after each avoidance on the day."""
    now = datetime.fromtimestamp(0, UTC)
    card, rating = _new_card(now), first
    waits: list[timedelta] = []
    while not waits or waits[-1].days < _LONGEST_DAYS:
        card, _ = _FSRS.review_card(card, rating, now)
        waits.append(card.due - now)
        now, rating = card.due, Rating.Good
    return [wait.total_seconds() for wait in waits]


def _new_card(now: datetime) -> Card:
    # On the last learning step, so that a trap avoided at first sight is not asked again today.
    return Card(card_id=0, step=len(_STEPS) - 1, due=now)


def _after(standing: Standing, attempt: Attempt) -> Standing:
    judged = standing.card.last_review
    fell = standing.id in attempt.mark.traps
    standing = replace(standing, met=standing.met + 1, fell=standing.fell + fell)
    # Another wrong answer says nothing about this trap. Nor does a later part of the same question.
    if not fell and (attempt.mark.verdict != "right" or (judged and attempt.asked <= judged <= attempt.at)):
        return standing
    rating = Rating.Again if fell else Rating.Hard if attempt.hinted else Rating.Good
    card, _ = _FSRS.review_card(standing.card, rating, attempt.at)
    return replace(standing, card=card)
