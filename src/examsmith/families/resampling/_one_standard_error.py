"""Choosing a model's size by the one-standard-error rule."""

from examsmith import authoring as a


def sample(draw: a.Draw, size: int) -> dict[str, object]:
    size = len(draw.given("cv_errors") or draw.given("standard_errors") or range(size))
    best = draw.integer(min(3, size), max(size - 1, min(3, size)))
    errors = [draw.decimal(12, 40, 0.1)]
    # The curve flattens towards its least value, and rises slowly past it.
    for distance in range(1, best):
        errors.insert(0, errors[0] + distance * draw.decimal(0.2, 1, 0.1))
    while len(errors) < size:
        errors.append(errors[-1] + draw.decimal(0.2, 0.9, 0.1))
    errors = draw.given("cv_errors", errors)
    margins = [draw.decimal(0.6, 2.6, 0.1) for _ in errors]
    limit = min(errors) + margins[best - 1]
    draw.insist(limit not in errors and errors[0] > limit)
    return {"cv_errors": errors, "standard_errors": margins}


def solve(errors: a.Numbers, margins: a.Numbers) -> a.Answers:
    least, models = min(errors), list(enumerate(zip(errors, margins, strict=True), 1))
    allowances = sorted({margin for _, (error, margin) in models if error == least})
    within = [[size for size, (error, _) in models if error <= least + allowed] for allowed in allowances]
    lenient = next(size for size, (error, margin) in models if error <= least + margin)
    tie = "models with different standard errors tie for the least error"
    return {
        "limit": a.number(
            least + allowances[0] if len(allowances) == 1 else None,
            a.Wrong("limit-below", least - allowances[0]),
            within=(max(0, least - max(margins)), max(errors) + max(margins) if any(margins) else None),
            unless=tie,
        ),
        "one_se": a.count(
            within[0][0] if within[0][0] == within[-1][0] else None,
            a.Wrong("lowest-error", errors.index(least) + 1),
            a.Wrong("own-standard-error", lenient),
            a.Wrong("largest-within", within[0][-1] if errors[within[0][-1] - 1] > least else None),
            within=(1, len(errors)),
            follows=["limit"],
            unless=tie,
        ),
    }
