"""An eigenvalue that is missing from a list, found from what is known of the total variance."""

from examsmith.authoring import Answers, Family, Trap, Wrong, num, number, pct, proportion, ratio, written
from examsmith.families.pca._gap import Gap
from examsmith.families.pca._gap_draw import sample
from examsmith.families.pca._settings import STUDIES

SHARE_MISMATCH = Trap(
    "share-mismatch",
    "Share paired with the wrong variance",
    "dividing a variance by a share that belongs to other components",
    "The total is a variance over its own share, so check that both cover the same components.",
)


def solve(g: Gap) -> Answers:
    top = sum(g.shown[: g.covered])
    totals = [
        Wrong(
            "divide-by-p",
            None if g.variables else g.size,
            f"taking the total to be {g.size}, the number of variables",
        ),
        Wrong(
            "share-mismatch",
            ratio(g.subtotal, g.share or g.missing_share),
            f"dividing {num(g.subtotal)}, the sum of the known eigenvalues, by "
            f"{pct(g.share or g.missing_share or 0)}",
        ),
    ]
    shown = Wrong(
        "retained-total", g.subtotal, f"taking the known eigenvalues' sum, {num(g.subtotal)}, as the total"
    )
    value = g.ranked[g.asked]
    return {
        "total": number(g.total, *totals, shown, within=(0, None)),
        "missing": number(
            g.missing,
            *(
                Wrong(trap, total - g.subtotal, f"{by}, and then subtracting {num(g.subtotal)}")
                for trap, total, by in totals
                if total and total > g.subtotal
            ),
            Wrong("retained-total", g.missing_share and g.missing_share * g.subtotal, shown.by),
            Wrong(
                "single-vs-cumulative",
                g.total - top if g.share else None,
                f"giving all the variance that is left after PC{g.covered}",
            ),
            Wrong(
                "diagonal-eigen",
                sorted(g.variances, reverse=True)[g.place] if g.variances else None,
                "giving the variable's variance that has the same rank",
            ),
            # The table is in descending order, so only a value between its neighbours is possible.
            within=((*g.shown, 0)[g.place], (None, *g.shown)[g.place]),
            follows=["total"],
        ),
        "proportion": proportion(
            value / g.total,
            Wrong(
                "divide-by-p", value / g.size, f"dividing {num(value)} by {g.size}, the number of variables"
            ),
            Wrong("retained-total", ratio(value, g.subtotal), shown.by),
            follows=["total", "missing"],
        ),
        "explain": written(),
    }


FAMILY = Family(
    name="missing-eigenvalue",
    topic="pca",
    title="A missing eigenvalue",
    givens=Gap,
    sample=sample,
    solve=solve,
    parts=("total", "missing", "proportion", "explain"),
    traps=("divide-by-p", "retained-total", SHARE_MISMATCH, "single-vs-cumulative", "diagonal-eigen"),
    asks={
        "easy": ["total missing", "total missing proportion"],
        "medium": ["total missing proportion", "missing proportion"],
        "hard": ["missing proportion"],
    },
    settings=STUDIES,
)
