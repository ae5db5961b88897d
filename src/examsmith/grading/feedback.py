"""feedback.pdf: each student's answers beside the right ones, their mistakes by name, and the solutions."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from examsmith.grading.classwork import Results
from examsmith.grading.keys import key_prose
from examsmith.grading.results import Graded, PartMark, figure
from examsmith.grading.spreadsheets import is_date
from examsmith.grading.working import needed_working
from examsmith.model.problem import Problem
from examsmith.rendering import pdf, problems
from examsmith.rendering.documents.templates import DOCUMENTS
from examsmith.rendering.pictures import typst_image
from examsmith.rendering.pieces import in_pieces
from examsmith.rendering.prose import to_typst
from examsmith.sheets.store import Seen
from examsmith.templating import TEMPLATES, environment
from examsmith.workers import Job

# Typst keeps its last ten documents in memory, so a class is compiled this many problems at a time.
_PROBLEMS_PER_PDF = 48
_LONGEST_ANSWER = 4000
_POINTS_PER_SCANNED_PIXEL, _WIDEST_PICTURE = 0.45, 430
_VERDICTS = {
    "right": "Right",
    "trap": "A known mistake",
    "imprecise": "Rounded too far",
    "wrong": "Not right",
    "unreadable": "Could not be read",
    "blank": "No answer",
    "manual": "Marked by your instructor",
}


class _Part(Struct):
    """Every string here and in `_Problem` is Typst markup."""

    label: str
    prompt: str
    answer: str
    key: str
    verdict: str
    points: str
    # The title and the explanation of each mistake that gives this answer.
    mistakes: list[tuple[str, str]]
    remark: str
    comment: str
    # Whether the answer is the scanner's reading, and the picture that it was read from.
    scanned: bool
    picture: str
    # Right, with nothing more to say, so that a line will do.
    settled: bool


class _Problem(Struct):
    number: int
    title: str
    points: str
    statement: str
    parts: list[_Part]
    solution: str
    mastered: bool


class Feedback:
    def __init__(self, results: Results) -> None:
        title, students = results.title, results.present
        self._title, self._paper = title, results.paper_size
        self._scanned = results.scanned
        self._template = environment([TEMPLATES / "grading", DOCUMENTS]).get_template("feedback.typ.j2")
        names = [text for graded in students for text in (graded.student.name, graded.student.id)]
        answers = [mark.answer + mark.comment for graded in students for mark in graded.marks.values()]
        self._missing = set(pdf.unprintable(set("".join([title, *names, *answers]))))
        self.notices = []
        if self._missing:
            self.notices.append(
                "No font on this machine can print some names or answers, so the feedback labels those "
                f"students by id and shows ? for such a character. {pdf.font_advice(''.join(self._missing))}"
            )

    def pieces(self, students: Sequence[Graded]) -> list[Job[bytes]]:
        """Their results are to be joined, each from a new sheet."""
        runs = in_pieces(students, _problem_count, _PROBLEMS_PER_PDF)
        return [partial(self._pdf, some, tagged=len(students) == 1) for some in runs]

    def each(self, students: Sequence[Graded]) -> list[Job[bytes]]:
        return [partial(self._pdf, [graded], tagged=True) for graded in students]

    def _pdf(self, students: Sequence[Graded], tagged: bool) -> bytes:
        return pdf.compile_pdf(self._source(students), tagged=tagged)

    def _plain(self, text: str) -> str:
        return text and pdf.typst_text("".join("?" if c in self._missing else c for c in text))

    def _source(self, students: Sequence[Graded]) -> str:
        views = [
            {
                "label": self._plain(
                    str(g.student) if self._missing.isdisjoint(g.student.name) else g.student.id
                ),
                "score": _out_of(list(g.marks.values())),
                "pending": len(g.pending),
                "problems": list(self._problems(g)),
            }
            for g in students
        ]
        return self._template.render(title=self._plain(self._title), paper_size=self._paper, students=views)

    def _problems(self, graded: Graded) -> Iterator[_Problem]:
        """A section for each set of numbers: online, a problem's parts may come from several papers."""
        # Where two sheets carry one student's code, one of them may be another's.
        scanned = {c: seen for c, seen in self._scanned[graded.student.id].items() if not seen.disputed}
        by_problem = groupby(graded.marks, key=lambda column: column.rpartition(".")[0])
        for number, (_, columns) in enumerate(by_problem, 1):
            marks = [(graded.marks[column], scanned.get(column)) for column in columns]
            drawn = {id(box.problem): box.problem for mark, _ in marks for box in mark.boxes}
            for problem in drawn.values():
                own = [pair for pair in marks if any(box.problem is problem for box in pair[0].boxes)]
                yield self._problem(number, problem, own, whole=len(drawn) == 1)

    def _problem(
        self, number: int, problem: Problem, own: list[tuple[PartMark, Seen | None]], *, whole: bool
    ) -> _Problem:
        marks = [mark for mark, _ in own]
        # A student who got a family's problem all right has only its conclusion, which restates the result.
        mastered = bool(problem.conclusion) and all(mark.verdict == "right" for mark in marks)
        return _Problem(
            number,
            self._plain(problem.title),
            _out_of(marks) if whole else "",
            "" if mastered else to_typst(problem.statement, problem.images),
            [self._part(problem, *pair) for pair in own],
            to_typst(needed_working(problem, marks), problem.images),
            mastered,
        )

    def _part(self, problem: Problem, mark: PartMark, seen: Seen | None) -> _Part:
        def prose(markdown: str) -> str:
            return to_typst(markdown, problem.images, inline=True)

        boxes = tuple(box for box in mark.boxes if box.problem is problem)
        part, typed = boxes[0].blank.part, replace(mark, boxes=boxes).answer
        if part.kind != "written" and any(is_date(box.cell) for box in boxes):
            # The student wrote no date: a spreadsheet made it.
            typed = ""
        answer = self._plain(typed[:_LONGEST_ANSWER] + "…" * (len(typed) > _LONGEST_ANSWER))
        letters = set(re.sub(r"[\s,;]", "", typed).upper()) if part.select_all else {typed.upper()}
        if letters and letters <= {option.label for option in part.options}:
            answer = prose("; ".join(f"**{o.label}.** {o.text}" for o in part.options if o.label in letters))
        # A vector with coordinates from several papers shows its mark once, with the first.
        first = mark.boxes[0].problem is problem
        settled = mark.verdict == "right" and not (_remark(mark) or mark.comment)
        repeats = settled and (bool(part.options) or typed == part.shown)
        return _Part(
            label=problems.label(problem, boxes[0].blank.position),
            prompt=to_typst(problems.prompt(part), problem.images),
            answer=answer,
            key="" if repeats or part.kind == "written" else prose(key_prose(boxes)),
            verdict=_verdict(mark) if first else "Marked with its first coordinate",
            points=_out_of([mark]) if first and mark.points is not None and not mark.dropped else "",
            mistakes=[
                (self._plain(t.title), prose(f"{t.message} {t.remedy}"))
                for t in mark.traps
                if first and mark.points is not None
            ],
            remark=prose(_remark(mark)) if first and _remark(mark) else "",
            comment=self._plain(mark.comment) if first else "",
            scanned=bool(seen and seen.text == typed),
            picture=_picture(seen) if seen and not settled else "",
            settled=settled,
        )


def _picture(seen: Seen) -> str:
    picture = seen.picture()
    scale = min(_POINTS_PER_SCANNED_PIXEL, _WIDEST_PICTURE / picture.width)
    return "#" + typst_image(picture, "Your answer as scanned", scale * picture.width)


def _problem_count(graded: Graded) -> int:
    return len({id(box.problem) for mark in graded.marks.values() for box in mark.boxes})


def _out_of(marks: Sequence[PartMark]) -> str:
    earned, most = sum(mark.points or 0.0 for mark in marks), sum(mark.max for mark in marks)
    return f"{figure(round(earned, 2))} of {figure(round(most, 2))}"


def _verdict(mark: PartMark) -> str:
    if mark.points is None:
        return "Not marked yet"
    return _VERDICTS[
        "manual" if mark.overridden and mark.verdict in ("blank", "unreadable") else mark.verdict
    ]


def _remark(mark: PartMark) -> str:
    if mark.dropped:
        return "This part was dropped, and counts for no one."
    if mark.follow_through:
        return "This follows from your earlier mistake. A mistake is charged once, so it earns its points."
    if mark.overridden:
        return "" if mark.verdict == "manual" else "Your instructor set these points."
    if mark.points is None:
        return ""
    return "This mistake earns part of the points." if mark.traps and mark.points else mark.message
