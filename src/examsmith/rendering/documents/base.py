"""The making of a document, as far as every format shares it."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from examsmith.distributions import printed_table
from examsmith.errors import InputError, quoted
from examsmith.model import Paper, Problem, TableName
from examsmith.phrases import some
from examsmith.rendering import problems, tables
from examsmith.rendering.documents import fitting, keys, templates, timing, views
from examsmith.rendering.documents.layout import Layout
from examsmith.rendering.prose.writer import NO_IMAGES, Images
from examsmith.workers import Job

Kind = Literal["paper", "key", "marking-key"]
View = TypeVar("View")
# Each paper's solutions, where they have been written already.
Solved = Iterable[Sequence[keys.SolutionView]]
_SHORT_SECTION = 3


class Document(Struct, frozen=True):
    name: str
    content: bytes
    # Pictures that the document refers to, by their paths from its folder.
    pictures: dict[str, bytes] = {}
    # What the user should be told: a name that could not be printed, say.
    notes: tuple[str, ...] = ()

    def files(self, prefix: str = "") -> dict[str, bytes]:
        """Itself and its pictures, by path."""
        return {
            prefix + name: content for name, content in {self.name: self.content, **self.pictures}.items()
        }


class Format(ABC):
    """The making of one document."""

    suffix: str
    template_suffix: str
    # The share of a page that a problem may be planned to fill.
    fullest = 1.0
    shares_out = False
    # Even a short one is worth another process.
    is_slow = False

    def __init__(self, kind: Kind, papers: Sequence[Paper], layout: Layout, name: str) -> None:
        self.kind, self.papers, self.layout, self.name = kind, papers, layout, name
        self.picture_paths: dict[bytes, str] = {}
        self.notes: list[str] = []
        self.unprintable: set[str] = set()
        # Every paper gets the same, so that neither hints at what one student's problems hold.
        self._conventions = problems.conventions(part for paper in papers for part in paper.parts)
        asked = (problem for paper in papers for problem in paper.problems)
        self._tables = layout.needed_tables(asked) if kind == "paper" else []
        self.duplex = layout.duplex and (kind == "paper" or layout.personal)
        self._table_views = cache(self._write_tables)
        self._template = f"{kind}.{self.template_suffix}.j2"
        if kind == "paper":
            self._note_what_is_dropped()

    @property
    def pictures(self) -> dict[str, bytes]:
        return {path: content for content, path in self.picture_paths.items()}

    @abstractmethod
    def prose(
        self, markdown: str, images: Images = NO_IMAGES, *, inline: bool = False, scale: float = 1
    ) -> str: ...

    @abstractmethod
    def plain(self, text: str) -> str: ...

    @abstractmethod
    def beside(self, table: str, image: str, share: float) -> str:
        """The two side by side, with this share of the width for the image."""

    def table(self, name: TableName, shape: tables.Shape) -> str:
        return self.prose(tables.table_prose(name, shape))

    def jobs(self) -> list[Job[Any]]:
        """The work, in pieces that other processes can do."""
        if not self._is_solved_apart():
            return [lambda: self._document(self.content())]
        return [partial(self._solutions, at) for at in range(len(self.papers[0].problems))]

    def finished(self, results: Iterable[Any]) -> Document:
        """From the results of `jobs`."""
        if self._is_solved_apart():
            return self._document(self.content(zip(*results, strict=True)))
        document: Document = next(iter(results))
        return document

    def _is_solved_apart(self) -> bool:
        """Keys take longest, so each problem's are a job, unless images need their files numbered in turn."""
        sizes = {len(paper.problems) for paper in self.papers}
        has_images = any(problem.images for paper in self.papers for problem in paper.problems)
        return self.kind == "key" and len(sizes) == 1 and sizes != {0} and not has_images

    def _solutions(self, at: int) -> list[keys.SolutionView]:
        return _each(((at + 1, paper.problems[at]) for paper in self.papers), self._solution_view)

    def _document(self, content: bytes) -> Document:
        notes = tuple(dict.fromkeys(self.notes))
        return Document(f"{self.name}.{self.suffix}", content, self.pictures, notes)

    def content(self, solved: Solved = ()) -> bytes:
        text = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
        text.writelines(self.source(self.papers, solved))
        return text.detach().getvalue()

    def source(self, papers: Sequence[Paper], solved: Solved = ()) -> Iterator[str]:
        layout = self.layout
        values: dict[str, Any] = {
            "title": self.plain(layout.title),
            "instructions": self.prose(layout.instructions, layout.pictures),
            "conventions": self.prose(self._conventions, inline=True),
            "paper_size": layout.paper,
            "duplex": self.duplex,
            "z_table": self._table_views(False)["normal"].text if "normal" in self._tables else "",
        }
        if self.kind == "paper":
            values |= {
                "cover": self.prose(layout.cover, layout.pictures),
                "appendix": self.prose(layout.appendix, layout.pictures),
                "spacing": layout.spacing,
                "time_allowed": timing.in_words(layout.minutes),
                "papers": map(self._paper_view, papers),
            }
        elif self.kind == "key":
            solved = solved or (_each(enumerate(p.problems, 1), self._solution_view) for p in papers)
            values |= {"seed": self.plain(layout.seed), "papers": map(self._key_view, papers, solved)}
        else:
            values["grids"] = keys.answer_grids(papers, list(map(self.label, papers)), self)
        return templates.fill(self._template, layout.templates, **values)

    def _note_what_is_dropped(self) -> None:
        layout, template = self.layout, self._template
        asked = {
            "cover": layout.cover,
            "appendix": layout.appendix,
            "new_page": layout.page_breaks,
            "large_print": any(paper.large_print for paper in self.papers),
            "tables": set(self._tables) - {"normal"},
        }
        if unused := templates.unused([name for name in asked if asked[name]], template, layout.templates):
            self.notes.append(
                f"Your template {template} leaves out {some([quoted(name) for name in unused])}."
            )

    def _write_tables(self, large_print: bool) -> dict[TableName, views.TableView]:
        shape: tables.Shape = (
            "narrow" if large_print else "whole" if self.layout.spacing == "roomy" else "folded"
        )
        return {
            name: views.TableView(self.plain(printed_table(name).title), self.table(name, shape))
            for name in self._tables
        }

    def _printed(self, paper: Paper) -> list[str]:
        return ["" if text in self.unprintable else text for text in (paper.name, paper.id, paper.section)]

    def label(self, paper: Paper) -> str:
        """Plain text that tells a paper from the others."""
        name, id, section = self._printed(paper)
        whose = (f"{name} ({id})" if id and id != name else name) if name else id and f"Paper {id}"
        version = f"Version {paper.version}" if paper.version and self.kind != "paper" else ""
        # A bare "A" or "002" would say nothing.
        section = f"Section {section}" if 0 < len(section) <= _SHORT_SECTION else section
        return " · ".join(filter(None, [whose, section, version]))

    def _heading(self, paper: Paper) -> tuple[str, str, str, str, str]:
        name, id, section = map(self.plain, self._printed(paper))
        return self.plain(self.label(paper)), name, id, section, views.points_of(*paper.problems)

    def _paper_view(self, paper: Paper) -> views.PaperView:
        layout, large = self.layout, paper.large_print
        opening = f"{layout.instructions}\n\n{self._conventions}"
        page = fitting.page_of(layout, large)
        page = page._replace(height=self.fullest * page.height, shares_out=self.shares_out)
        needed = layout.needed_tables(paper.problems) if layout.personal else self._tables
        fits = fitting.fit_problems(paper.problems, layout, page, opening, len(needed))
        letter = layout.key_letters.get(paper.id)

        def question(number: int, problem: Problem) -> views.QuestionView:
            row = 1 + sum(len(earlier.parts) for earlier in paper.problems[: number - 1]) if letter else 0
            if row == 1:
                notice = f"**Fill in key version {letter} on your bubble sheet.**"
                problem = replace(problem, statement=f"{notice}\n\n{problem.statement}")
            return views.question_view(number, problem, self, fits[number - 1], page, row)

        return views.PaperView(
            *self._heading(paper),
            _each(enumerate(paper.problems, 1), question),
            large,
            self.prose(views.points_table(paper)) if layout.cover else "",
            [self._table_views(large)[name] for name in needed],
        )

    def _solution_view(self, number: int, problem: Problem) -> keys.SolutionView:
        # Explaining every trap again for each student would make a class's keys a third longer.
        brief = len(self.papers) > 1 and not self.layout.personal
        return keys.solution_view(number, problem, self, brief_traps=brief)

    def _key_view(self, paper: Paper, solutions: Sequence[keys.SolutionView]) -> keys.KeyView:
        return keys.KeyView(
            *self._heading(paper),
            list(solutions),
            "" if self.layout.minutes else timing.in_words(timing.estimated_minutes(paper)),
        )

    def leave_out(self, names: list[str], cause: str, remedy: str) -> None:
        """Label these students' papers by id alone, and say so."""
        self.unprintable = set(names)
        if names:
            listed = some([quoted(name) for name in names])
            self.notes.append(
                f"{cause} {listed}: each such paper shows its id and a line for the name. {remedy}"
            )


def _each(numbered: Iterable[tuple[int, Problem]], view: Callable[[int, Problem], View]) -> list[View]:
    shown = []
    for number, problem in numbered:
        try:
            shown.append(view(number, problem))
        except InputError as error:
            raise InputError(f"problem {quoted(problem.id) if problem.id else number}: {error}") from error
    return shown
