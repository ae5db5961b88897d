"""Moodle XML: the questions alone, for a question bank."""

import base64
import io
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import chain

from examsmith.lms import cloze
from examsmith.lms.images import Drawn, Images
from examsmith.lms.markup import short, xml
from examsmith.lms.moodle_questions import Category, categories, moodle_name, reference_page
from examsmith.lms.reference import Reference
from examsmith.model import Paper
from examsmith.rendering.documents.layout import Layout
from examsmith.workers import Work


def moodle_export(
    layout: Layout, papers: Sequence[Paper], drawn: Drawn, imprecise_credit: float = 0.5
) -> Work[bytes]:
    images = Images("@@PLUGINFILE@@", papers, layout.pictures, drawn)
    reference = Reference(layout, papers, images)

    @cache
    def encoded(name: str) -> str:
        return base64.b64encode(images.files[name]).decode("ascii")

    def path(category: Category) -> str:
        quiz, own = (name.replace("/", "//") for name in (moodle_name(short(layout.title)), category.name))
        # A doubled slash is a slash in a name, so a space keeps one apart from the separator.
        return f"{quiz or 'Quiz'}{' ' * quiz.endswith('/')}/{own}"

    def written(category: Category) -> bytes:
        helpers = {"shown_in": images.shown_in, "encoded": encoded, "filled": cloze.filled}
        return xml("moodle", path=path(category), questions=category.questions, **helpers)

    every = [reference_page(reference)] * reference.needs_a_page
    # The file holds no quiz, so each question ends with the instructions.
    every += categories(papers, images, reference, imprecise_credit, reference.instructions_alone)
    return Work([partial(written, category) for category in every], _whole)


def _whole(pieces: Iterable[bytes]) -> bytes:
    """Each piece is freed once it is written, which `join` would not allow."""
    whole = io.BytesIO()
    whole.writelines(chain([b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'], pieces, [b"</quiz>\n"]))
    return whole.getvalue()
