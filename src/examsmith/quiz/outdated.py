"""Which questions of an old record a new one no longer asks, and of whom."""

from functools import cached_property

from examsmith.lms.tags import problem_code
from examsmith.model import Paper
from examsmith.quiz.ids import IdIndex, loose_id, name_words, papers_by_clue
from examsmith.quiz.record import Record, part_columns


class Outdated:
    def __init__(self, old: Record, new: Record) -> None:
        self.old, self.new = old, new
        self.papers = {paper.id: paper for paper in new.papers}
        self.names = {paper.id: paper.name for paper in old.papers}
        self._index = IdIndex(paper.id for paper in old.papers)
        # Papers that are gone, or that have passed to another person.
        self.left = {
            paper.id
            for paper in old.papers
            if paper.id not in self.papers or old.reassigned.get(paper.id) != new.reassigned.get(paper.id)
        }
        self._columns = {paper.id: self._changed_columns(paper) for paper in old.papers}
        self._anywhere = set().union(*self._columns.values())
        # With no record, nothing says what the work in the folder belongs to.
        self.anything = bool(self._anywhere or not old.papers)

    def _changed_columns(self, paper: Paper) -> set[str]:
        now = {} if paper.id in self.left else {p.id: p for p in self.papers[paper.id].problems}
        changed = tuple(
            problem
            for problem in paper.problems
            if (new := now.get(problem.id)) is not problem
            and (new is None or problem_code(new) != problem_code(problem))
        )
        return set(part_columns(Paper("", "", changed)))

    @property
    def reworded(self) -> set[str]:
        """The ids of the problems that have changed on some paper that stays."""
        staying = (columns for paper_id, columns in self._columns.items() if paper_id not in self.left)
        return {column.partition(".")[0] for columns in staying for column in columns}

    @cached_property
    def reweighted(self) -> dict[str, tuple[float, float]]:
        """The old and the new points of each part whose worth has changed, other than from or to none."""
        old, new = (
            {c: part.points for p in papers[:1] for c, part in zip(part_columns(p), p.parts, strict=True)}
            for papers in (self.old.papers, self.new.papers)
        )
        return {c: (was, now) for c, was in old.items() if was and (now := new.get(c)) and now != was}

    @cached_property
    def written(self) -> set[str]:
        """The parts that a person marks."""
        first = self.new.papers[0]
        return {c for c, part in zip(part_columns(first), first.parts, strict=True) if part.kind == "written"}

    def on_paper(self, paper_id: str | None, column: str) -> bool:
        """Work on an unknown paper goes if that question has changed on any."""
        return not self.old.papers or column in self._columns.get(paper_id or "", self._anywhere)

    def on_every_paper(self, column: str) -> bool:
        return all(column in columns for columns in self._columns.values())

    @cached_property
    def codes(self) -> set[str]:
        """Those of the questions that are still asked."""
        return {problem_code(problem) for paper in self.new.papers for problem in paper.problems}

    def paper_of(self, typed: str, name: str = "") -> str | None:
        """The old paper of the student or version with this id, login or email address, or else this name."""
        if found := self._index.find(typed):
            return found
        # Excel rounds a long id to 1.23457E+11, and cannot tell 0123 from 123; the name may tell.
        mangled = not typed.strip("0123456789.,E+")
        for clue in (loose_id(typed), name_words(name) if mangled else ()):
            if len(owners := self.owners.get(clue, [])) == 1:
                return owners[0]
        return None

    def paper_held(self, typed: str) -> str | None:
        """An old paper that is, or holds, what a `paper` column names."""
        holders = (paper.id for paper in self.old.papers if paper.version == typed)
        return self._index.find(typed) or next(holders, None)

    @cached_property
    def owners(self) -> dict[object, list[str]]:
        return papers_by_clue(self.old.papers, self.old.roster)
