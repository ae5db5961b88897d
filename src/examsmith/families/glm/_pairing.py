"""Choosing a distribution and a link from what the response is."""

from typing import Literal

from examsmith import authoring as a

Response = Literal["binary", "count", "amount", "total", "change"]
PAIRS: dict[Response, str] = {
    "binary": "Bernoulli distribution, logit link",
    "count": "Poisson distribution, log link",
    "amount": "Gamma distribution, log link",
    "total": "Tweedie distribution, log link",
    "change": "Normal distribution, identity link",
}


class Responses(a.Givens):
    first: Response = a.given("The kind of the first response")
    second: Response = a.given("The kind of the second response")


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Responses:
    first, second = draw.sample(PAIRS, 2)
    return Responses(first=first, second=second)


FORM = a.Form(settings="portfolios")


def suiting(response: Response) -> a.Answer:
    wrongs = [a.Wrong("support-ignored", other) for other in PAIRS if other != response]
    return a.choice(response, {str(name): text for name, text in PAIRS.items()}, *wrongs)


@FORM.part(chapter=0)
def pair(g: Responses) -> a.Answer:
    return suiting(g.first)


@FORM.part(chapter=0, exam=False)
def other_pair(g: Responses) -> a.Answer:
    return suiting(g.second)
