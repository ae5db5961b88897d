"""Reading a table of loadings, or a biplot."""

import math
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from examsmith import authoring as a
from examsmith.families.pca._loadings import CASES, Loadings

FRAMES = tomllib.loads(Path(__file__).with_name("_frames.toml").read_text(encoding="utf-8"))["frames"]


def _direction(draw: a.Draw, size: int, across: Any = ()) -> a.Numbers:
    """A unit vector to three decimals, with its first entry positive, at right angles to `across`."""
    entries = [(0.35 + draw.random()) * (draw.choice((1, -1)) if across else 1) for _ in range(size)]
    if any(across):
        overlap = a.dot(entries, across) / a.squares(across)
        entries = [entry - overlap * other for entry, other in zip(entries, across, strict=True)]
    return tuple(a.rounded(entry / math.copysign(math.hypot(*entries), entries[0]), 3) for entry in entries)


def _components(draw: a.Draw, size: int) -> tuple[a.Numbers, a.Numbers, Any]:
    """PC1 without its last loading, PC2, and PC1's variance: from a tidy frame, or to suit what is set."""
    pc1, pc2, variance = draw.given("pc1"), draw.given("pc2"), draw.given("eigenvalue")
    frames = [f for f in FRAMES if len(f["pc1"]) == size and not (pc1 or pc2)]
    frames = [f for f in frames if not variance or f["sd"][0] ** 2 <= 100 * variance <= f["sd"][-1] ** 2]
    if not frames:
        whole = pc1 and (*pc1, math.sqrt(max(1 - a.squares(pc1), 0)))
        whole = whole or _direction(draw, size, pc2 or ())
        most = a.Fraction(math.floor(8 / max(loading**2 for loading in whole)), 10)
        return whole[:-1], pc2 or _direction(draw, size, whole), variance or max(min(most, a.Fraction(2)), 1)
    # Reordering the variables, or reversing some, leaves the matrix a correlation matrix.
    frame, signs = draw.choice(frames), (1,) if draw.setting.in_step else (1, 1, 1, -1)
    rows = [(i, a.Fraction(draw.choice(signs), 100)) for i in draw.shuffled(range(size))]
    columns = ([frame[name][i] * scale for i, scale in rows] for name in ("pc1", "pc2"))
    first, second = (tuple(x if column[0] > 0 else -x for x in column) for column in columns)
    return first[:-1], second, variance or a.Fraction(draw.choice(frame["sd"]), 10) ** 2


def _cases(draw: a.Draw, g: Loadings) -> a.Matrix:
    """Scores within 2 standard deviations of the origin, clear of arrows, labels and one another."""
    taken = [(x * part / 6, y * part / 6) for x, y in g.tips for part in range(9)]
    cases: list[Any] = []
    while len(cases) < len(CASES):
        x, y = draw.integer(-12, 12) / 5, draw.integer(-9, 9) / 5
        if x * x / g.eigenvalue + y * y <= 4 and all(math.dist((x, y), at) > 0.35 for at in (*taken, *cases)):
            cases.append((x, y))
    return tuple(cases)


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Loadings:
    pinned, variance = draw.pinned, draw.given("eigenvalue", 1)
    size = min(max(4 + (difficulty == "hard"), draw.given("variable", 1) + 1, math.ceil(1.5 * variance)), 6)
    size = len(pinned["pc1"]) + 1 if "pc1" in pinned else draw.length("pc2", size)
    pc1, pc2, eigenvalue = _components(draw, size)
    z = [draw.number("-2 -1.5 -1 -0.5 0.5 1 1.5 2") for _ in range(size)]
    raw = pinned.keys() & {"means", "deviations"} or (difficulty != "easy" and "observation" not in pinned)
    means, sds = draw.numbers(size, 30, 70, 5, name="means"), draw.numbers(size, 2, 10, 2, name="deviations")
    g = Loadings(
        pc1=pc1,
        pc2=pc2,
        eigenvalue=eigenvalue,
        variable=draw.integer(1, size - 1, name="variable"),
        observation=tuple(map(lambda mean, x, sd: mean + x * sd, means, z, sds)) if raw else tuple(z),
        means=means if raw else None,
        deviations=sds if raw else None,
        scores=draw.given("scores", ((0, 0), (0, 0))),
    )
    draw.insist(a.dot(z, g.whole) ** 2 / eigenvalue + a.dot(z, pc2) ** 2 <= 4)
    g = replace(g, scores=_cases(draw, g))
    best, runner_up, *_ = sorted(g.fitted, reverse=True)
    draw.insist(best - runner_up > 0.15 and g.fitted[g.nearest] != best)
    return g


FAMILY = a.Family(
    title="Loadings, scores and biplots",
    settings="surveys",
    suits=lambda setting, g: not setting.in_step or min(g.whole) * max(g.whole) >= 0,
)


@FAMILY.part
def missing(g: Loadings) -> a.Answer:
    sign = -1 if g.last < 0 else 1
    along_row, by_row = sign * math.sqrt(1 - g.pc2[-1] ** 2), "making the squares in the last row add to 1"
    return a.number(
        g.last,
        a.Wrong("loading-sum", 1 - sum(g.pc1), "making PC1's loadings themselves add to 1"),
        a.Wrong("joint-norm", along_row, by_row),
        a.Wrong("loading-sign", -g.last if g.sign_hidden or sign < 0 else None),
        a.Wrong("joint-norm", -along_row if g.sign_hidden else None, f"{by_row}, with the other sign"),
        within=(-1, 1) if g.sign_hidden or not g.last else (min(sign, 0), max(sign, 0)),
    )


@FAMILY.part
def score(g: Loadings) -> a.Answer:
    return a.number(
        a.dot(g.pc2, g.standardized),
        a.Wrong("unscaled", a.dot(g.pc2, g.centred), "centring the values but not dividing by their spreads"),
        a.Wrong("uncentred", a.dot(g.pc2, g.observation), "applying the loadings to the raw values"),
        a.Wrong("squared-loadings", a.dot([weight**2 for weight in g.pc2], g.standardized)),
    )


@FAMILY.part(area="")
def correlation(g: Loadings) -> a.Answer:
    loading, by = g.pc1[g.variable - 1], "multiplying by PC1's variance instead of its standard deviation"
    itself = a.Wrong("loading-correlation", loading, "giving the loading itself")
    by_variance = a.Wrong("loading-correlation", loading * g.eigenvalue, by)
    return a.number(loading * a.sqrt(g.eigenvalue), itself, by_variance, within=(-1, 1))


@FAMILY.part(unless="two cases are equally far along the variable's arrow")
def highest(g: Loadings) -> a.Answer:
    names = tuple(CASES[: len(g.scores)].lower())
    right = a.least(names, [-value for value in g.fitted])
    return a.choice(right, names, a.Wrong("nearest-point", names[g.nearest]), shuffle=False)
