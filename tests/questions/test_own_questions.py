import io
from pathlib import Path

import pytest
from PIL import Image
from support.quizzes import OWN, SHARE, picture

from examsmith.marking import mark
from examsmith.questions.fields import FieldError, at
from examsmith.quiz.preview import preview_source
from examsmith.quiz.quizfile import read_entry
from examsmith.quiz.sources import Source, load_source

PLOT = """[[problem]]
id = "plot"
question = "![Residuals](residuals.png)"
[[problem.part]]
id = "faults"
question = "Which faults does it show?"
options = ["Curvature", "Growing spread", "An outlier"]
answer = ["A", "Growing spread"]
points = 2
[[problem.part]]
question = "What would you do next?"
rubric = ["Transforms the response."]
solution = "Take logs."
"""
CHOICE = """[[problem]]
id = "method"
question = "Which?"
options = ["Ridge", "None of the above", "PCA", "Lasso"]
answer = "PCA"
wrong = [{ id = "shrinks", answer = "D", mistake = "taking shrinkage for reduction", credit = 0.25 }]
"""


def test_sub_parts_select_all_a_rubric_and_a_picture(build):
    picture("residuals.png")
    problem = build(PLOT, versions=3)[2]
    faults, remedy = problem.parts
    assert [(p.name, p.kind, p.points) for p in problem.parts] == [
        ("faults", "choice", 2),
        ("b", "written", 1),
    ]
    assert [mark(faults, typed).verdict == "right" for typed in ("AB", "B, A", "A", "ABC")] == [1, 1, 0, 0]
    assert (remedy.rubric, remedy.model_answer) == (("Transforms the response.",), "Take logs.")
    assert [found.data for found in problem.pictures.values()] == [Path("residuals.png").read_bytes()]
    paper = Path("out/papers.md").read_text("utf-8")
    assert "Transforms" not in paper and "Take logs" not in paper
    picture("residuals.png", colour="blue")
    assert "a picture has changed" in build(PLOT, versions=3, code=2)


def test_a_photograph_is_shrunk_and_turned_upright(build):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (3200, 800)).save("my plot (2).jpg", exif=exif)
    (found,) = build(OWN.replace("What is a third?", "![A plot](my%20plot (2).jpg)"))[0].pictures.values()
    assert (found.format, found.width, found.height) == ("jpeg", 400, 1600)
    assert Image.open(io.BytesIO(found.data)).size == (400, 1600)


def test_options_are_shuffled_by_paper_with_none_of_the_above_last(build):
    assert [option.text for option in build(CHOICE, out="plain")[0].parts[0].options][
        1
    ] == "None of the above"
    parts = [problem.parts[0] for problem in build(CHOICE + "shuffle = true\n", versions=12)]
    assert {part.shown for part in parts} == set("ABC")
    for part in parts:
        labels = {option.text: option.label for option in part.options}
        assert labels["None of the above"] == "D"
        assert (mark(part, labels["PCA"]).verdict, mark(part, labels["Lasso"]).trap) == ("right", "shrinks")
        assert part.traps[0].credit == 0.25
    corrected = build(CHOICE.replace('answer = "PCA"', 'answer = "A"') + "shuffle = true\n", versions=12)
    for old, new in zip(parts, corrected, strict=True):
        assert [o.text for o in old.options] == [o.text for o in new.parts[0].options]
        assert new.parts[0].right_option.text == "Ridge"


@pytest.mark.parametrize(
    ("question", "answer", "verdicts"),
    [
        ("How many?", "1024", {"1024": "right", "1023": "wrong", "1000": "wrong"}),
        ("What percentage is it?", "63.2", {"63.2%": "right", "63.2": "right"}),
        ("What is its share?", '"25%"', {"0.25": "right", "25%": "right"}),
    ],
)
def test_whole_answers_and_percentages(build, question, answer, verdicts):
    part = build(f'[[problem]]\nid = "own"\nquestion = "{question}"\nanswer = {answer}\n')[0].parts[0]
    assert {typed: mark(part, typed).verdict for typed in verdicts} == verdicts


def test_angle_brackets_and_dollars_are_text_without_vary(build):
    text = "If p << n >> 1, pay $5 or US$6."
    assert build(OWN.replace("What is a third?", text))[0].statement == text


def asking(text):
    return OWN.replace('"What is a third?"', f"'{text}'")


@pytest.mark.parametrize(
    ("quiz", "cause"),
    [
        (PLOT, "('plot'), key `question`: there is no file 'residuals.png'"),
        (asking("![x](../outside.png)"), "'../outside.png' is outside the quiz file's folder"),
        (asking("![x](link.png)"), "'link.png' is outside the quiz file's folder"),
        (asking("![x](https://example.edu/a.png)"), "outside the quiz file's folder"),
        (asking("![x](q.toml)"), "is not a readable PNG or JPEG"),
        (asking("Take $n = 5$."), "('own'), key `question`: '$n = 5$' would not be typeset"),
        (asking("<b>Find</b> it."), "HTML is not read"),
        (OWN + "solution = 'Use \\beta.'\n", "key `solution`: '\\\\beta' would not be typeset"),
        ("cover = '<br>'\n" + OWN, "key `cover`"),
        (SHARE + "context = '$x_1$'\n", "('share'), key `context`"),
        (PLOT.replace('"Growing spread"]\npoints', '"F"]\npoints'), "part 1, key `answer`: the answer 'F'"),
        (PLOT + "answer = 3\n", "part 2, key `answer`: a `rubric` makes this a written part"),
        (PLOT + 'id = "Faults"\n', "part 2, key `id`: an earlier part has"),
        (PLOT + 'follows = "fault"\n', "no earlier part has the id 'fault'"),
        (SHARE + "set" + ".a" * 50 + " = 1\n", "nested too deeply"),
        (OWN + "choices = 5\n", "key `choices`: it is for a question that has `vary`"),
        (OWN.replace('"1/3"', "[1, 2]"), "needs `options`"),
        (CHOICE.replace("Lasso", "Both A and C") + "shuffle = true\n", "names others by letter"),
    ],
)
def test_a_fault_names_its_problem_and_its_cause(build, tmp_path, quiz, cause):
    Path("link.png").symlink_to(picture(tmp_path.parent / "outside.png"))
    assert cause in build(quiz, code=2)
    assert not Path("out").exists()


def preview(table):
    with at():
        return preview_source(load_source(Source(read_entry(table)), Path()), "1")


def test_a_preview_needs_no_file_and_ties_an_error_to_its_field(run):
    table = {"id": "x", "question": "Take << a >>.", "vary": {"a": [0.1]}, "points": [3]}
    table["part"] = [{"question": "Double it.", "answer": "2a"}]
    problem = preview(table)
    assert (problem.statement, problem.parts[0].exact, problem.parts[0].points) == ("Take 0.1.", "1/5", 3)
    for fault, field in [
        (table | {"part": [{"question": "?", "answer": "2z"}]}, ("part", 0, "answer")),
        (table | {"vary": {"a": []}}, ("vary", "a")),
        ({"family": "eigenvalue-share", "parts": ["shar"]}, ("parts",)),
        ({"family": "eigenvalue-share", "set": {"k": "x"}}, ("set",)),
    ]:
        with pytest.raises(FieldError) as refusal:
            preview(fault)
        assert refusal.value.field == field


def test_a_rubric_is_put_right_freely_but_does_not_replace_an_answer(build):
    written = OWN.replace('answer = "1/3"', 'rubric = ["Divides."]')
    build(written)
    assert build(written.replace("Divides", "Shares"))[0].parts[0].rubric == ("Shares.",)
    assert "other parts are written ones" in build(OWN, code=2)


def test_a_recorded_question_with_raw_markup_still_takes_a_late_student(build, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("examsmith.quiz.papers.check_prose", lambda source: None)
        build(asking("Take $n = 5$."))
    assert len(build(asking("Take $n = 5$."), versions=2)) == 2
