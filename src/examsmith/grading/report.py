"""report.html: one file for the instructor, with no script and nothing fetched."""

from markupsafe import Markup

from examsmith.grading.classwork import Results
from examsmith.grading.overrides import OVERRIDES_NAME, override_line
from examsmith.grading.results import Graded, PartMark, figure
from examsmith.grading.statistics import FEWEST_FOR_CORRELATION
from examsmith.grading.wording import key_prose
from examsmith.phrases import counted
from examsmith.rendering.prose import to_html
from examsmith.templating import TEMPLATES, environment


def report_html(results: Results) -> str:
    pages = environment([TEMPLATES / "grading"], autoescape=True)
    pages.filters |= {
        "prose": lambda markdown: Markup(to_html(markdown, inline=True)),
        "points": figure,
        "percent": lambda share: f"{int(share * 100 + 0.5 + 1e-9)}%",
        "counted": counted,
        "key": key_prose,
    }
    return pages.get_template("report.html.j2").render(
        results=results,
        present=results.present,
        unmarked=_to_review(results, marked=False),
        doubtful=_to_review(results, marked=True),
        override_line=override_line,
        overrides_name=OVERRIDES_NAME,
        fewest=FEWEST_FOR_CORRELATION,
    )


def _to_review(results: Results, *, marked: bool) -> dict[str, list[tuple[Graded, PartMark]]]:
    """By part, since an instructor marks one question for everyone before the next."""
    parts: dict[str, list[tuple[Graded, PartMark]]] = {column: [] for column in results.worth}
    for graded in results.students:
        for column, mark in graded.marks.items():
            if mark.review and (mark.points is not None) == marked:
                parts[column].append((graded, mark))
    return {column: listed for column, listed in parts.items() if listed}
