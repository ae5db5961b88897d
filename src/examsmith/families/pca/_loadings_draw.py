"""Drawing loadings that are tidy and yet exactly orthogonal, so that every right method gives one answer."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product
from operator import mul

from examsmith.authoring import Difficulty, Draw, Fraction, Numbers, require, rounded
from examsmith.families.pca._correlations import fits_correlations
from examsmith.families.pca._loadings import SIGN_HIDDEN_FROM, Loadings
from examsmith.families.pca._vectors import dot

EIGENVALUES = [Fraction(tenths, 10) ** 2 for tenths in range(12, 18)]
NUDGES = sorted(product(range(-3, 4), repeat=3), key=lambda nudge: math.hypot(*nudge))
ROOTS = {n * n: n for n in range(1, 101)}
# For each case of the biplot, the least and greatest distance from the origin and angle from the asked arrow.
# Distances are in standard deviations of the scores, with a variance of 1 for PC2, so no case is an outlier.
PLACES = ((1.3, 1.7, 0, 0.9), (0.6, 1.2, -0.6, -0.2), (0.9, 1.6, -1.9, -1.1), (0.7, 1.6, 1.8, 3.1))


def _direction(draw: Draw, size: int, across: Sequence[float] = ()) -> list[float]:
    """A unit vector with its first entry positive, at right angles to `across` if that is given."""
    # Measures that rise and fall together have a PC1 whose loadings share a sign.
    positive = 0.5 if across else 1 if draw.setting.in_step else 0.75
    entries = [(0.35 + draw.random()) * (1 if draw.chance(positive) else -1) for _ in range(size)]
    if across:
        overlap = sum(map(mul, entries, across)) / math.hypot(*across) ** 2
        entries = [entry - overlap * other for entry, other in zip(entries, across, strict=True)]
    length = math.copysign(math.hypot(*entries), entries[0]) or 1
    return [entry / length for entry in entries]


def _hundredths(near: list[float]) -> list[int]:
    """The entries but the last. The first three are then nudged."""
    return [round(100 * entry) for entry in near[:-1]]


def _unit_hundredths(near: list[float]) -> list[int] | None:
    """Nearby whole numbers whose length is exactly 100."""
    a, b, c, *rest = _hundredths(near)
    room = 10_000 - dot(rest, rest)
    for i, j, k in NUDGES:
        if last := ROOTS.get(room - (a + i) ** 2 - (b + j) ** 2 - (c + k) ** 2):
            return [a + i, b + j, c + k, *rest, last if near[-1] > 0 else -last]
    return None


def _orthogonal_hundredths(near: list[float], across: list[int]) -> list[int] | None:
    """Nearby whole numbers that are exactly orthogonal to `across`, and whose length rounds to 100."""
    a, b, c, *rest = head = _hundredths(near)
    overlap, (x, y, z) = dot(head, across[:-1]), across[:3]
    for i, j, k in NUDGES:
        last, excess = divmod(-overlap - i * x - j * y - k * z, across[-1])
        if not excess and abs(math.hypot(*(nudged := [a + i, b + j, c + k, *rest, last])) - 100) < 0.3:
            return nudged
    return None


def _is_readable(first: Sequence[float], second: Sequence[float]) -> bool:
    """No loading is tiny, no variable is overexplained, and the arrows are far enough apart to label."""
    pairs, angles = zip(first, second, strict=True), map(math.atan2, second, first)
    return all(abs(a) > 0.15 and abs(b) > 0.12 and 1.5 * a * a + b * b < 0.95 for a, b in pairs) and all(
        math.cos(one - other) < math.cos(0.3) for one, other in combinations(angles, 2)
    )


def _tidy_components(draw: Draw, size: int) -> tuple[Numbers, Numbers] | None:
    for _ in range(400):
        near_first = _direction(draw, size)
        near_second = _direction(draw, size, near_first)
        first = _is_readable(near_first, near_second) and _unit_hundredths(near_first)
        if first and (second := _orthogonal_hundredths(near_second, first)):
            return tuple(Fraction(a, 100) for a in first[:-1]), tuple(Fraction(b, 100) for b in second)
    return None


def _rounded_components(draw: Draw, size: int) -> tuple[Numbers, Numbers]:
    """Loadings to three decimals, which suit whichever component the user has set."""
    pc1, pc2 = draw.given("pc1"), draw.given("pc2")
    if pc1:
        whole = [*map(float, pc1), math.sqrt(max(1 - dot(pc1, pc1), 0))]
        return pc1, pc2 or tuple(rounded(entry, 3) for entry in _direction(draw, size, whole))
    pc2 = pc2 or tuple(rounded(entry, 3) for entry in _direction(draw, size))
    require(any(pc2), "pc2", "must have squares that add to 1")
    return tuple(rounded(entry, 3) for entry in _direction(draw, size, [*map(float, pc2)])[:-1]), pc2


def _with_real_variance(draw: Draw, g: Loadings, eigenvalues: list[Fraction]) -> Loadings:
    """The givens with a variance of PC1 that some correlation matrix with these loadings has."""
    first, second = [*map(float, g.pc1), float(g.last)], [*map(float, g.pc2)]
    tried = [g.eigenvalue] if "eigenvalue" in draw.pinned else draw.shuffled(eigenvalues)
    found = next((value for value in tried if fits_correlations(first, second, float(value))), None)
    # Loadings that the user has fixed are taken as they are.
    draw.insist(found or len(second) < 4 or {"pc1", "pc2"} <= draw.pinned.keys())
    return replace(g, eigenvalue=found or g.eigenvalue)


def _standardized(draw: Draw, g: Loadings) -> list[Fraction]:
    """A case's standardized values, with its two scores within 2 standard deviations of the origin."""
    pc1, pc2 = [*map(float, g.pc1), float(g.last)], [*map(float, g.pc2)]
    for _ in range(20):
        halves = [draw.choice((-4, -3, -2, -1, 1, 2, 3, 4)) for _ in pc2]
        if usual := math.hypot(dot(halves, pc1) / math.sqrt(g.eigenvalue), dot(halves, pc2)) / 2 <= 2:
            break
    draw.insist(usual)
    return [Fraction(half, 2) for half in halves]


def _cases(draw: Draw, g: Loadings) -> tuple[Numbers, ...]:
    """One case far along the asked arrow, one nearer its tip, and two elsewhere; each clear of the rest."""
    side, tips = draw.choice((-1, 1)), [complex(*tip) for tip in g.tips]
    taken = [tip * part / 6 for tip in tips for part in range(7)]
    cases = []
    for near, far, start, end in PLACES:
        for _ in range(20):
            angle = cmath.phase(tips[g.variable - 1]) + side * (start + (end - start) * draw.random())
            deviation = 1 / math.hypot(math.cos(angle) / math.sqrt(g.eigenvalue), math.sin(angle))
            fifths = cmath.rect(5 * deviation * (near + (far - near) * draw.random()), angle)
            x, y = round(fifths.real), round(fifths.imag)
            if clear := all(abs(complex(x, y) / 5 - other) > 0.3 for other in taken):
                break
        draw.insist(clear)
        taken.append(complex(x, y) / 5)
        cases.append((Fraction(x, 5), Fraction(y, 5)))
    return tuple(draw.shuffled(cases))


def sample(draw: Draw, difficulty: Difficulty) -> Loadings:
    pinned = draw.pinned
    size = SIGN_HIDDEN_FROM if difficulty == "hard" else 4
    size = min(max(size, draw.given("variable", 1) + 1, math.ceil(1.5 * draw.given("eigenvalue", 1))), 6)
    lengths = [len(pinned[name]) for name in ("pc2", "observation", "means", "deviations") if name in pinned]
    size = len(pinned["pc1"]) + 1 if "pc1" in pinned and "pc2" not in pinned else (*lengths, size)[0]
    free = size >= 4 and not draw.lenient and "pc1" not in pinned and "pc2" not in pinned
    tidy = _tidy_components(draw, size) if free else None
    draw.insist(tidy or not free)
    pc1, pc2 = tidy or _rounded_components(draw, size)
    variable = draw.given("variable", draw.integer(1, size - 1))
    # With a variance of 1 for PC2, the two components must not explain more than all of any variable.
    squares = zip((*(a * a for a in pc1), 1 - dot(pc1, pc1)), pc2, strict=False)
    room = min((1 - b * b) / square for square, b in squares if square > 0)
    eigenvalues = [value for value in EIGENVALUES if value <= room] or [Fraction(1)]
    draw.insist(draw.given("eigenvalue", 1) <= room or not free)
    means = deviations = None
    if "means" in pinned or "deviations" in pinned or (difficulty != "easy" and "observation" not in pinned):
        deviations = draw.given("deviations", tuple(draw.choice((2, 4, 6, 8, 10)) for _ in range(size)))
        means = draw.given("means", tuple(draw.integer(30, 70, 5) for _ in range(size)))
    # The observation and the scores are drawn to suit the loadings, once those have been checked.
    g = Loadings(
        pc1=pc1,
        pc2=pc2,
        eigenvalue=draw.given("eigenvalue", eigenvalues[0]),
        variable=variable,
        observation=(Fraction(0),) * size,
        means=means,
        deviations=deviations,
        scores=draw.given("scores", ((0, 0), (0, 0))),
    )
    draw.insist("pc1" in pinned or "pc2" in pinned or draw.setting.allows(g.shared))
    g = _with_real_variance(draw, g, eigenvalues)
    observation = _standardized(draw, g)
    if means and deviations:
        observation = [mean + z * sd for mean, z, sd in zip(means, observation, deviations, strict=True)]
    g = replace(g, observation=tuple(observation), scores=_cases(draw, g))
    best, runner_up, *_ = sorted(g.fitted, reverse=True)
    draw.insist(best - runner_up > 0.1)
    return g
