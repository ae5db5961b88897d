"""A review as text, and as a page with the distributions of answers and traps."""

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from examsmith import templating
from examsmith.checking.guesser import Scores
from examsmith.checking.review import Review
from examsmith.model import Axis, Bars, Figure
from examsmith.phrases import counted

_BINS = 24


def rows(review: Review) -> Iterator[list[str]]:
    """A table with a column for each difficulty."""
    tallies = review.tallies.values()
    yield ["", *review.tallies]
    yield ["distinct variants", *(f"{tally.distinct}/{tally.drawn}" for tally in tallies)]
    yield ["ms a variant", *(f"{tally.milliseconds:.1f}" for tally in tallies)]
    yield ["a guesser scores", *(_guessed(tally.guessed.values()) or "-" for tally in tallies)]
    for trap in review.traps:
        yield [f"{trap} is live", *(f"{tally.live[trap] / max(tally.drawn, 1):.0%}" for tally in tallies)]


def _guessed(scores: Collection[Scores]) -> str:
    return f"{fmean(score.one_cue for score in scores):.0%}" if scores else ""


def overall(reviews: Sequence[Review]) -> str:
    """The guesser's mean score over every part and difficulty."""
    scores = [s for review in reviews for tally in review.tallies.values() for s in tally.guessed.values()]
    if not scores:
        return ""
    one_cue, all_cues = map(fmean, zip(*scores, strict=True))
    scored = f"{one_cue:.1%} by one cue and {all_cues:.1%} by all together"
    return f"On five options, a guesser who reads no question scores {scored}. Chance is 20%."


def verdict(review: Review) -> str:
    return counted(len(review.faults), "fault") if review.faults else "no faults"


def as_text(review: Review, show: str) -> str:
    """`show` is the command that reproduces a finding, up to the family's name."""
    table = list(rows(review))
    width = max(len(row[0]) for row in table)
    lines = [f"{review.family}: {verdict(review)}"]
    lines += [f"  {label:{width}}" + "".join(f"{cell:>11}" for cell in cells) for label, *cells in table]
    for finding in review.findings:
        lines.append(f"  {'FAULT' if finding.is_fault else 'note'} ({finding.kind}) {finding.message}")
        if finding.picks:
            lines.append(f"      {show} {review.family} {finding.picks}")
    return "\n".join(lines) + "\n"


def _histograms(part: str, series: dict[str, list[float]]) -> Iterator[Figure]:
    """The key's distribution, then each trap's, on one scale. Outliers gather in the end bars."""
    import numpy as np

    low, high = np.quantile([value for values in series.values() for value in values], [0.0, 0.9])
    low, high = min(low, *series[""]), max(high, *series[""])
    edges = np.histogram_bin_edges([low, high], _BINS)
    for name, values in series.items():
        counts, _ = np.histogram(np.clip(values, edges[0], edges[-1]), edges)
        bars = tuple(zip(((edges[:-1] + edges[1:]) / 2).tolist(), counts.astype(float).tolist(), strict=True))
        label = f"{part}: {name or 'the key'}"
        yield Figure(
            f"Histogram of {label}, from {min(values):.4g} to {max(values):.4g}",
            Axis(label, float(edges[0]), float(edges[-1])),
            Axis("Variants", 0, float(counts.max()) * 1.1),
            (Bars(bars, float(edges[1] - edges[0])),),
        )


def as_html(reviews: Sequence[Review], show: str) -> str:
    from examsmith.rendering.figures import svg

    environment = templating.environment([templating.TEMPLATES / "checking"], autoescape=True)
    return environment.get_template("report.html.j2").render(
        reviews=reviews, show=show, rows=rows, verdict=verdict, histograms=_histograms, svg=svg
    )
