"""Two-sided intervals, and the wrong multipliers that any of them invites."""

from typing import Any

from examsmith import authoring as a

# Degrees of freedom that have a row in the printed table.
TABULATED = (*range(8, 31), 35, 40, 45, 50, 60)


def draw_level(draw: a.Draw, difficulty: a.Difficulty) -> a.Fraction:
    levels = ("0.95",) if difficulty == "easy" else ("0.9", "0.95", "0.95", "0.99")
    return a.Fraction(draw.given("level", draw.shape("level", levels)))


def multiplier(level: a.Fraction, df: int | None) -> Any:
    """A t quantile or, with no degrees of freedom, a normal one."""
    return a.t_quantile((1 + level) / 2, df) if df else a.z_quantile((1 + level) / 2)


def wrong_multipliers(level: a.Fraction, df: int | None) -> list[a.Wrong]:
    one_tail = a.t_quantile(level, df) if df else a.z_quantile(level)
    # In a large sample z is as good as t, and no mistake.
    z = float(multiplier(level, None)) if df and df <= 30 else None
    return [a.Wrong("one-tail", float(one_tail)), *([a.Wrong("z-for-t", z)] if z else [])]


def interval(centre: Any, error: Any, level: a.Fraction, df: int | None, *errors: a.Wrong) -> a.Answer:
    """Each of `errors` is a wrong standard error."""
    right, size = multiplier(level, df), float(error)

    def around(margin: Any) -> tuple[Any, Any]:
        return centre - margin, centre + margin

    margins = [
        *a.carried(errors, lambda wrong: float(right) * wrong),
        *a.carried(wrong_multipliers(level, df), lambda wrong: wrong * size),
        a.Wrong("no-multiplier", size),
    ]
    return a.vector(
        around(right * error),
        *a.carried(margins, around),
        fillers=[around(float(right) * size * factor) for factor in (1.09, 0.7, 1.27, 1.45, 0.6, 1.9)],
    )
