import pytest
from support.exports import moodle_backup, moodle_xml
from support.lms_samples import FIGURE, choice, number, papers, select_all, trap, visible, written
from support.moodle_backup import Backup
from support.moodle_model import import_moodle

from examsmith.rendering.documents import Layout

SHOWN = "![A rising line.](figure:f)"
SLIP = trap("slip", 0.5, message=r"You took \(\{a\} < 1\) # ~ & more.")


def essence(question):
    boxes = [
        (
            box.weight,
            box.several,
            answer.text,
            answer.tolerance,
            round(answer.fraction, 6),
            visible(answer.feedback),
        )
        for box in question.boxes
        for answer in box.answers
    ]
    return question.type, question.name, question.text, question.solution, question.grader_info, boxes


def test_the_quiz_is_ready_and_gives_nothing_away():
    quiz = papers(number(points=2), written(), choice(points=0.5), count=3)
    data = moodle_backup(Layout("Quiz 1/2", "Closed *book*.", minutes=40), quiz)
    backup = Backup(data)
    assert [(mark, [question.type for question in pool]) for mark, pool in backup.slots()] == [
        (0, ["description"]),
        (2.5, ["cloze"] * 3),
        (1, ["essay"] * 3),
    ]
    settings = {setting.tag: setting.text for setting in backup.quiz}
    assert [settings[name] for name in ("name", "grade", "sumgrades", "attempts_number", "timelimit")] == [
        *("Quiz 1/2", "3.5", "3.5", "1", "2400")
    ]
    shown = {name: int(mask) for name, mask in settings.items() if name.startswith("review") and mask != "0"}
    assert shown == {"reviewattempt": 0x10000, "reviewmaxmarks": 0x11110}
    assert backup.xml["module"].findtext("visible") == "0"
    assert backup.xml["grades"].findtext(".//grademax") == "3.5"
    assert [page.text for page in backup.quiz.iter("page")] == ["1", "2", "2"]
    assert data == moodle_backup(Layout("Quiz 1/2", "Closed *book*.", minutes=40), quiz)


@pytest.mark.parametrize(
    "parts",
    [
        [number(traps=(SLIP,))],
        [choice(texts=(SHOWN, "None"), traps=(trap("swapped", "A"),))],
        [select_all()],
        [number(value=(2 / 3, 7.0)), number("b", traps=(SLIP,)), choice(), written(model_answer=SHOWN)],
    ],
)
def test_it_holds_the_same_questions_as_the_xml(parts):
    quiz = papers(*parts, count=2, statement=SHOWN, solution=SHOWN, figures={"f": FIGURE})
    backup = Backup(moodle_backup(Layout("Quiz"), quiz))
    imported = import_moodle(moodle_xml(Layout("Quiz"), quiz)).values()
    for (_, restored), pool in zip(backup.slots(), imported, strict=True):
        assert list(map(essence, restored)) == list(map(essence, pool))
    assert sum(name.startswith("files/") for name in backup.entries) == 1


def test_text_is_not_taken_for_a_backups_own_marks():
    text = "$@NULL@$ and $@COURSEVIEWBYID*2@$"
    backup = Backup(moodle_backup(Layout("$@NULL@$"), papers(number(), statement=text)))
    ((_, (question,)),) = backup.slots()
    assert "$@" not in question.text + backup.quiz.findtext("name") and text in visible(question.text)
