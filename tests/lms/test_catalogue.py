"""Every family, exported and parsed back: the key earns full marks and each trap gets its feedback."""

import pytest
from msgspec.structs import replace
from support.canvas_model import import_canvas
from support.exports import canvas_zip, moodle_xml
from support.lms_samples import visible
from support.moodle_model import import_moodle

from examsmith.engine import Catalogue, Request, draw
from examsmith.lms.tags import TagIndex, reported_option
from examsmith.model import Paper
from examsmith.rendering.documents import Layout
from examsmith.rendering.prose import to_html, to_text

CATALOGUE = Catalogue()
SETTINGS = {
    "numbers": {"difficulty": "hard", "parts": ("all",), "explain": True},
    "options": {"difficulty": "easy", "choices": 5},
    "ranges": {"ranges": True},
}


@pytest.mark.parametrize("family", CATALOGUE.names())
def test_both_platforms_mark_as_the_record_does(family, monkeypatch):
    # Painting figures would take most of the time, and the other tests do that.
    monkeypatch.setattr("examsmith.lms.images.pngs", lambda figures: [b"\x89PNG"] * len(figures))
    for settings in SETTINGS.values():
        problem = draw(Request(CATALOGUE.family(family), **settings), "export")
        paper = Paper("1", "", (replace(problem, id=family),))
        check_moodle(paper)
        check_canvas(paper)


def entered(blank, value):
    """What a student who reached this value types in this box, following the note on signs."""
    if blank.coordinate is None:
        return value * 10**blank.power
    turned = not blank.part.signed and next((coordinate for coordinate in value if coordinate), 0) < 0
    # A trap that has too few coordinates repeats its last.
    return value[min(blank.coordinate, len(value) - 1)] * (-1 if turned else 1) * 10**blank.power


def printed_key(part):
    numbers = tuple(map(float, part.shown.strip("()").split(",")))
    return numbers if part.kind == "vector" else numbers[0]


def explains(feedback, trap):
    forms = (visible(to_html(trap.message, math="tex")), " ".join(to_text(trap.message).split()))
    return any(form in visible(feedback) for form in forms)


def check_options(part, imported):
    """Each imported option is its text, whether it is right, and its feedback."""
    assert [reported_option(part, visible(text)) for text, _, _ in imported] == list(part.options)
    assert [right for _, right, _ in imported] == [option.correct for option in part.options]
    for option, (_, _, feedback) in zip(part.options, imported, strict=True):
        behind = [trap for trap in part.traps if option.holds(trap.value) and not option.correct]
        assert all(explains(feedback, trap) for trap in behind) and bool(feedback) == bool(behind)


def check_moodle(paper):
    parts, index = paper.problems[0].parts, TagIndex([paper])
    worth, caught = dict.fromkeys((part.name for part in parts), 0), set()
    for (question,) in import_moodle(moodle_xml(Layout("Quiz"), [paper])).values():
        blanks = index.find(visible(question.text)).blanks
        assert visible(question.solution)
        if question.type == "essay":
            assert worth.pop(blanks[0].part.name) == 0 and blanks[0].part.kind == "written"
            continue
        for blank, box in zip(blanks, question.boxes, strict=True):
            part = blank.part
            worth[part.name] += box.weight
            if part.options:
                check_options(part, [(a.text, a.fraction == 1, a.feedback) for a in box.answers])
                continue
            assert all(
                box.enter(entered(blank, key)).fraction == 1 for key in (part.value, printed_key(part))
            )
            for trap in part.traps:
                answer = box.enter(entered(blank, trap.value))
                if answer.fraction == 0 and explains(answer.feedback, trap):
                    caught.add((part.name, trap))
    assert len(set(worth.values())) == 1 and 0 not in worth.values()
    assert caught == {(part.name, trap) for part in parts if not part.options for trap in part.traps}


def check_canvas(paper):
    parts, index = paper.problems[0].parts, TagIndex([paper])
    (quiz,) = import_canvas(canvas_zip(Layout("Quiz"), [paper]))
    assert sum(worth for worth, _ in quiz.groups) == pytest.approx(len(parts))
    caught = set()
    for item in quiz.items:
        (blank,) = index.find(visible(item.text)).blanks
        part = blank.part
        assert visible(item.solution) and (item.type == "essay_question") == (part.kind == "written")
        if part.options:
            check_options(part, [(c.text, c.right, c.feedback) for c in item.choices])
        elif part.kind != "written":
            assert all(item.accepts(entered(blank, key)) for key in (part.value, printed_key(part)))
            for trap in part.traps:
                if not item.accepts(entered(blank, trap.value)) and explains(item.after_wrong, trap):
                    caught.add((part.name, trap))
    assert caught == {(part.name, trap) for part in parts if not part.options for trap in part.traps}
