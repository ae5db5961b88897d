import html
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.desk import QUIZ, snapshot

from examsmith import BuildOptions, build_quiz
from examsmith.desk.document import Document
from examsmith.desk.drafts import Draft
from examsmith.errors import InputError
from examsmith.quiz.record import read_record

NUMBER = {"question": "Half of 3?", "id": "half", "part.0.kind": "number", "part.0.answer": "3/2"}


def problems(folder):
    return tomllib.loads((folder / "sums.toml").read_text("utf-8"))["problem"]


def test_comments_stay_and_move_with_their_problem(client, folder):
    client.edit("problem/1/change", {"action": "up"})
    client.edit("settings", {"title": "Sums", "minutes": "20"})
    head, first, second = (folder / "sums.toml").read_text().split("\n\n")
    assert head == '# For week 3\ntitle = "Sums"  # as printed\nminutes = 20'
    assert first.startswith('# Then some words\n[[problem]]\nid = "why"')
    assert second.strip() == QUIZ.split("\n\n")[1]


def test_a_removed_problem_comes_back_with_undo(client, folder):
    client.edit("problem/0/change", {"action": "remove"})
    assert [table["id"] for table in problems(folder)] == ["why"]
    client.edit("undo")
    assert (folder / "sums.toml").read_text() == QUIZ


def test_a_second_tab_or_an_outside_edit_overwrites_nothing(client, folder):
    client.edit("problem/1/change", {"action": "up"})
    stale = {"version": client.get("quiz/sums/text").value("version")}
    (folder / "sums.toml").write_text(QUIZ + "# edited outside\n")
    before = snapshot(folder)
    for path, values in {
        "problem/0/change": {"action": "remove"},
        "problem/0": NUMBER | {"action": "save"},
        "settings": {"title": "Other"},
        "text": {"text": QUIZ},
        "catalogue": {"family": "error-cost"},
        "undo": {},
    }.items():
        client.post(f"quiz/sums/{path}", stale | values, status=409)
    client.edit("undo", status=409)
    assert client.post("new", {"title": "SUMS"}).json["go"].endswith("/sums-2/")
    assert before.items() <= snapshot(folder).items()


def test_the_variant_that_was_kept_is_on_every_paper(client, folder):
    example = client.get("quiz/sums/catalogue/example", family="eigenvalue-share", difficulty="hard")
    chosen = {"family": "eigenvalue-share", "difficulty": "hard", "seed": example.value("seed"), "keep": "on"}
    client.edit("catalogue", chosen)
    client.post("quiz/sums/build", {"who": "versions", "versions": "2", "formats": "md"})
    one, other = (paper.problems[2] for paper in read_record(folder / "sums").papers)
    assert one.givens == other.givens and one.difficulty == "hard"
    shown = html.unescape(example.text)
    assert all(part.shown in shown for part in one.parts)
    assert f"{2 + 2 + len(one.parts)} points" in client.get("quiz/sums/").text


def test_the_catalogue_is_found_by_words_chapter_and_trap(client):
    def found(**filters):
        return re.findall(
            'name="family" value="(.*?)"', client.get("quiz/sums/catalogue/found", **filters).text
        )

    assert found(words="Eigenvalue share")[0] == "eigenvalue-share"
    assert "eigenvalue-share" in set(found(scope="islr-12")) - set(found(scope="islr-3"))
    assert "eigenvalue-share" in found(trap="stop-short") and "error-cost" not in found(trap="stop-short")
    assert {"least-squares", "confusion-matrix"} & set(found(takes_data="on")) == {"least-squares"}
    assert found(words="nearest neighbor") == found(words="nearest neighbour") != []
    assert found(words="centering") == found(words="centring") != []
    assert found(words="R-squared") == found(words="R^2") == found(words="R²") != []
    assert found(scope="cost", trap="stop-short") == found(words="zebra") == []


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"question": ""}, "question", "Write the question"),
        ({"question": r"\(\frac{1\)"}, "question", ""),
        ({"part.0.answer": "three"}, "part.0.answer", "three"),
        ({"part.0.points": "many"}, "part.0.points", "not a number"),
        ({"part.0.kind": "written"}, "part.0.rubric", "at least one"),
        ({"part.0.kind": "choice", "part.0.options": "Yes\nNo", "part.0.answer": "C"}, "part.0.answer", ""),
        ({"vary": "a = 1 to 3\nb = 0.1 to 0.4"}, "vary.b", "For b: it needs a `step`"),
        ({"vary": "b 1 to 3"}, "vary", "name = value"),
        ({"vary": "b = 1,500, 2,500"}, "vary", "two ways"),
        ({"question": "Halve << b >>."}, "vary", "Numbers that vary"),
        ({"part.0.wrong.3.answer": "7"}, "part.0.wrong.3.id", "Give the trap a name"),
        ({"id": "sum"}, "id", "Another problem"),
        (
            {"part.0.wrong.4.id": "x", "part.0.wrong.4.answer": "y", "part.0.wrong.4.mistake": "z"},
            "part.0.wrong.4.answer",
            "",
        ),
        (
            {"part.0.question": "a", "part.7.question": "b", "part.7.kind": "number", "part.7.answer": "1/"},
            "part.7.answer",
            "",
        ),
    ],
)
def test_an_error_names_its_field_and_saves_nothing(client, folder, changes, field, cause):
    reply = client.edit("problem/2", NUMBER | changes | {"action": "save"}, 422).json
    assert reply["field"] == field and cause in reply["error"]
    assert (folder / "sums.toml").read_text() == QUIZ


def test_a_part_that_a_data_file_cannot_give_is_named_as_the_fault(client, folder):
    (folder / "d.csv").write_text("x,y\n" + "".join(f"{n},{n * n % 23}\n" for n in range(20)))
    client.edit("catalogue", {"family": "cross-validation", "takes_data": "on", "seed": "s"})
    form = {"action": "save", "data": "d.csv", "columns": "x, y"}
    reply = client.edit("problem/2", form | {"parts": "k_fold"}, 422).json
    assert reply["field"] == "parts" and "it can ask" in reply["error"] and "k fold" not in reply["error"]
    client.edit("problem/2", form)
    table = {"family": "cross-validation", "like": "s", "data": "d.csv", "columns": ["x", "y"]}
    assert problems(folder)[2] == table


@pytest.mark.parametrize("seed", "abcd")
def test_the_papers_have_the_shape_that_was_seen_and_numbers_of_their_own(client, folder, seed):
    (folder / "d.csv").write_text("x,y\n" + "".join(f"{n},{n * n % 23}\n" for n in range(20)))
    client.edit("catalogue", {"family": "covariance-eigen", "seed": seed})
    client.edit("catalogue", {"family": "least-squares", "takes_data": "on", "seed": seed})
    client.edit("problem/3", {"action": "save", "data": "d.csv", "columns": "x, y"})

    def shapes(paper):
        eigen, line = paper.problems[2:]
        rows = re.search(r"sample of (\d+)", line.statement)[1]
        return len(eigen.parts[0].intervals), rows, [part.name for part in eigen.parts + line.parts]

    seen, papers = Draft(client.server.desk, "sums").paper, []
    for name in ("first", "retake"):
        build_quiz(folder / "sums.toml", folder / name, BuildOptions(versions=2, formats=["md"]))
        papers += read_record(folder / name).papers
    for index in (2, 3):
        another = client.edit(f"problem/{index}/change", {"action": "another"}).value("seed")
    papers.append(shown := Draft(client.server.desk, "sums").paper)
    assert [shapes(paper) for paper in papers] == [shapes(seen)] * 5
    assert len({paper.problems[3].statement for paper in [seen, *papers]}) == 6

    client.edit("problem/3/change", {"action": "keep", "seed": another})
    build_quiz(folder / "sums.toml", folder / "kept", BuildOptions(formats=["md"]))
    assert read_record(folder / "kept").papers[0].problems[3].statement == shown.problems[3].statement


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("A. x\nB. y\nC. z", ["x", "y", "z"]),
        ("(a) x\nb) y\nc) z", ["x", "y", "z"]),
        ("R. Fisher\nJ. Tukey\nz", None),
    ],
)
def test_pasted_options_lose_their_letters(client, folder, typed, options):
    form = {"action": "save", "part.0.kind": "several", "part.0.options": typed, "part.0.answer": "a and c"}
    client.edit("problem/2", NUMBER | form)
    saved = problems(folder)[2]
    assert (saved["options"], saved["answer"]) == (options or typed.splitlines(), ["A", "C"])


def test_a_new_question_is_named_after_its_heading(client, folder):
    for index, title in enumerate(("Ridge slope", "Sum", ""), 2):
        client.edit(f"problem/{index}", NUMBER | {"action": "save", "title": title, "id": ""})
    assert [table["id"] for table in problems(folder)[2:]] == ["ridge-slope", "sum-2", "question"]


def test_an_own_question_is_written_as_the_docs_describe(client, folder):
    form = {
        "action": "save",
        "id": "q",
        "question": r"With \(\beta\) = << b >>:",
        "vary": "b = 2 to 9 step 0.5\nw = red, blue",
    }
    form |= {
        "part.0.question": "Twice?",
        "part.0.kind": "number",
        "part.0.answer": "2 * b",
        "part.0.rubric": "unused",
    }
    form |= {
        "part.1.question": "Which?",
        "part.1.kind": "several",
        "part.1.options": "x\ny\nz",
        "part.1.answer": "A, C",
    }
    client.edit("problem/2", form)
    assert problems(folder)[2] == {
        "id": "q",
        "question": r"With \(\beta\) = << b >>:",
        "vary": {"b": {"from": 2, "to": 9, "step": 0.5}, "w": ["red", "blue"]},
        "part": [
            {"question": "Twice?", "answer": "2 * b"},
            {"question": "Which?", "options": ["x", "y", "z"], "answer": ["A", "C"]},
        ],
    }


def test_a_copy_has_no_seed_and_a_blueprint_stands_for_its_questions(client, folder):
    (folder / "sums.toml").write_text('seed = "old"\n' + QUIZ)
    client.post("new", {"title": "Retake", "start": "copy:sums"})
    assert (folder / "retake.toml").read_text() == QUIZ.replace('"Sums"', '"Retake"')
    (folder / "plan.toml").write_text('questions = 2\narea = [{ topics = ["pca"], weight = 1 }]')
    client.post("new", {"title": "Mock", "start": "blueprint:plan.toml"})
    assert "2 questions from the blueprint" in client.get("quiz/mock/").text
    assert client.get("quiz/mock/sample-paper.pdf").body.startswith(b"%PDF")


def test_a_faulty_problem_hides_no_other_and_a_faulty_file_opens_as_text(client, folder):
    (folder / "sums.toml").write_text(QUIZ.replace("answer = 5", "answer = 'five'"))
    page = client.get("quiz/sums/").text
    assert "needs mending" in page and "Why?" in page
    (folder / "sums.toml").write_text("title = ")
    assert "not valid TOML" in client.get("quiz/sums/").text
    client.edit("text", {"text": QUIZ})
    assert (folder / "sums.toml").read_text() == QUIZ


TEXTS = st.text("ab'\"\\\n\t#[]=é\x7f ", max_size=12) | st.sampled_from(
    ["x\n[[problem]]\n# y\n", "'''", '"""']
)
PARTS = st.lists(
    st.fixed_dictionaries({"question": TEXTS}, optional={"rubric": st.lists(TEXTS, max_size=2)}),
    min_size=1,
    max_size=3,
)
TABLES = st.fixed_dictionaries(
    {"id": TEXTS},
    optional={"question": TEXTS, "part": PARTS, "set": st.dictionaries(TEXTS, TEXTS, max_size=2)},
)


@given(st.lists(st.tuples(st.integers(0, 3), TABLES), max_size=4), st.permutations([0, 1]))
def test_any_edits_read_back_as_they_were_meant(edits, order):
    document, expected = Document(Path("q.toml"), QUIZ), tomllib.loads(QUIZ)["problem"]
    for index, table in edits:
        index = min(index, len(expected))
        document, expected[index : index + 1] = document.with_problem(index, table), [table]
    text = document.in_order([*order, *range(2, len(expected))]).text
    assert tomllib.loads(text)["problem"] == [expected[n] for n in order] + expected[2:]
    assert all(comment in text for comment in ("# For week 3", "# An easy one first", "# Then some words"))


def test_a_layout_that_an_edit_would_damage_is_left_alone():
    with pytest.raises(InputError, match="Edit as text"):
        Document(Path("q.toml"), QUIZ + "[credit]\nmultiplied = 0.5\n").in_order([0])
