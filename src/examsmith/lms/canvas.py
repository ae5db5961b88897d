"""A Canvas QTI 1.2 package: one quiz that draws from groups, or one quiz for each paper."""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import msgspec

from examsmith.lms.blanks import Blank, blanks_of
from examsmith.lms.canvas_items import Item, question
from examsmith.lms.images import Drawn, Images
from examsmith.lms.markup import short, write_xml
from examsmith.lms.question_html import QuestionHtml, problem_pools
from examsmith.lms.reference import Reference
from examsmith.model import Paper, Problem
from examsmith.rendering.documents.layout import Layout
from examsmith.workers import Work


class _Section(NamedTuple):
    """With a title, a group from which Canvas draws one item. Without, items that are all asked."""

    title: str
    points: float
    items: list[Item]


class _Quiz(NamedTuple):
    ident: str
    title: str
    points: float
    sections: Iterable[_Section]


def canvas_export(
    layout: Layout, papers: Sequence[Paper], drawn: Drawn, one_quiz_a_version: bool = False
) -> Work[bytes]:
    images = Images("%24IMS-CC-FILEBASE%24/images", papers, layout.pictures, drawn)
    title = short(layout.title) or "Quiz"
    # Canvas shows it above the questions, and a question is too short for a statistical table.
    description = Reference(layout, papers, images).whole
    settings = {"description": description, "minutes": layout.minutes, "assigned_only": one_quiz_a_version}
    shown = images.shown_in(description)

    def noting_images(sections: list[_Section]) -> list[_Section]:
        texts = (text for section in sections for item in section.items for text in item.texts)
        shown.extend(name for text in (texts if images.files else ()) for name in images.shown_in(text))
        return sections

    def quizzes(made: Iterator[list[_Section]]) -> Iterator[_Quiz]:
        if not one_quiz_a_version:
            yield _quiz(title, description, papers, chain.from_iterable(made))
            return
        # Students see a quiz's title, so it counts versions, and only its items name the paper.
        for number, (paper, sections) in enumerate(zip(papers, made, strict=True), 1):
            yield _quiz(f"{title} (version {number})", description, [paper], sections)

    def packed(made: Iterator[list[_Section]]) -> bytes:
        output, written = io.BytesIO(), []
        # Unlike `writestr`, `open` dates every entry 1980, so the same papers give the same bytes.
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as package:
            for quiz in quizzes(map(noting_images, made)):
                _write(package, f"{quiz.ident}/{quiz.ident}.xml", "canvas-quiz", quiz=quiz)
                _write(package, f"{quiz.ident}/assessment_meta.xml", "canvas-settings", quiz=quiz, **settings)
                written.append(quiz._replace(sections=()))
            for name in (names := dict.fromkeys(shown)):
                with package.open(f"images/{name}", "w") as file:
                    file.write(images.files[name])
            _write(package, "imsmanifest.xml", "canvas-manifest", quizzes=written, images=names)
        return output.getvalue()

    if one_quiz_a_version:
        return Work([partial(_whole_paper, paper, images) for paper in papers], packed)
    return Work([partial(_groups, pool, images) for pool in problem_pools(papers)], packed)


def _quiz(title: str, description: str, papers: Sequence[Paper], sections: Iterable[_Section]) -> _Quiz:
    # Canvas overwrites an earlier import that has the same ident, so only the same content may share one.
    content = hashlib.sha256(ascii((title, description)).encode("ascii"))
    for paper in papers:
        content.update(msgspec.json.encode(paper))
    points = sum(part.points for paper in papers[:1] for part in paper.parts)
    return _Quiz(f"q{content.hexdigest()[:24]}", title, points, sections)


def _groups(pool: Sequence[tuple[Paper, Problem]], images: Images) -> list[_Section]:
    """A group for each blank. A group has one worth, so every draw has the same total."""
    groups: dict[tuple[int, int], list[tuple[Paper, QuestionHtml, Blank]]] = {}
    for paper, problem in pool:
        html = QuestionHtml(problem, images)
        for blank in blanks_of(problem):
            groups.setdefault((blank.position, blank.coordinate or 0), []).append((paper, html, blank))
    sections = []
    for (position, _), members in sorted(groups.items()):
        _, html, blank = members[0]
        points = blank.part.points / sum(other == position for other, _ in groups)
        items = [question(*member, drawn_apart=html.varies and len(groups) > 1) for member in members]
        sections.append(_Section(short(blank.name(html.problem)), points, items))
    return sections


def _whole_paper(paper: Paper, images: Images) -> list[_Section]:
    pages = (QuestionHtml(problem, images) for problem in paper.problems)
    return [_Section("", 0, [question(paper, html, b) for b in blanks_of(html.problem)]) for html in pages]


def _write(package: zipfile.ZipFile, path: str, template: str, **values: object) -> None:
    with package.open(path, "w") as file:
        write_xml(file, template, **values)
