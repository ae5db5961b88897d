"""Vetoing the variants that an instructor names."""

from collections.abc import Iterable

from examsmith.notices import Notice
from examsmith.phrases import some
from examsmith.quiz.papers import PaperMaker


def redraw(
    maker: PaperMaker, named: Iterable[tuple[str, str]], *, graded: bool
) -> tuple[list[Notice], list[Notice]]:
    """Given pairs of a paper and a problem. Returns the objections, and the notices."""
    objections, notices = [], []
    targets = dict.fromkeys(maker.locate(*target) for target in named)
    for owner, problem_id in targets:
        if owner is not None and (None, problem_id) in targets:
            continue
        papers = maker.papers_of(owner)
        what = f"'{problem_id}' on {'paper' if len(papers) == 1 else 'papers'} {some(papers)}"
        # An old command is easily run again, with a late student's roster say, once papers have gone out.
        if (again := maker.was_redrawn(owner, problem_id)) or graded:
            text = f"{what} {'has been redrawn already' if again else 'may have been graded'}."
            advice = "To keep the paper as it is, leave out `redraw`. To change it, add `replace`."
            objections.append(Notice("papers-change", text, advice, papers=papers, problem=problem_id))
        maker.redraw(owner, problem_id)
        notices.append(Notice("redrawn", f"Redrew {what}.", papers=papers, problem=problem_id))
    return objections, notices
