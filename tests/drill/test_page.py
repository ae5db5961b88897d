import json
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.drill_page import PHONE, Student

from examsmith.drill import page as page_module
from examsmith.drill import stock
from examsmith.drill.page import PageOptions, build_page
from examsmith.drill.questions import Questions
from examsmith.engine import Catalogue
from examsmith.rendering.prose import to_html
from examsmith.workers import share_out

FAMILIES = Catalogue().select(["eigenvalue-share", "normal-classification", "confusion-matrix", "error-cost"])
TITLE = "SRM </title><script>alert(1)</script> & co"
EXPORT = Path(__file__).parents[1] / "fixtures" / "history-page-format-1.json"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "drill.html"
    path.write_text(build_page(FAMILIES, PageOptions("1", TITLE, pace=6, count=64)).html, encoding="utf-8")
    return path


@pytest.fixture
def visit(browser, path):
    students = []

    def open_page(before=None, context=None, **device):
        context = context or browser.new_context(offline=True, **device)
        if before:
            before(context)
        students.append(Student(context, path))
        return students[-1]

    yield open_page
    for student in students:
        assert student.faults == []
        student.page.context.close()


def fall(student):
    """Answers rightly until a part has a trap, and falls for that."""
    student.press("Practise 5 questions")
    while not (trap := student.answer(fall=True)):
        pass
    return trap


def test_a_trap_is_named_kept_and_served_first_next_time(visit):
    student = visit(**PHONE)
    assert student.page.title() == TITLE
    trap = fall(student)
    expect(student.page.locator(":focus")).to_contain_text(f"Trap: {Catalogue().trap(trap).title}")
    student.press("End round")
    student.sees("Traps that you fell for")
    student.press("Done")
    student.page.reload()
    student.sees("to face again")
    student.press("Practise 5 questions")
    student.open_part()
    assert trap in student.page.evaluate("variantWith(place.round.questions[0].id).tests")


def test_a_whole_round_by_keyboard_never_widens_a_phone(visit):
    student = visit(color_scheme="dark", **PHONE)
    student.sees("Meet the traps")
    student.page.keyboard.press("Tab")
    student.page.keyboard.press("Enter")
    parts = 0
    for number in range(1, 6):
        student.sees(f"Question {number} of 5")
        while student.page.locator(".part").count():
            student.answer()
            parts += 1
        student.page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        assert student.page.evaluate("document.documentElement.scrollWidth") == 360
        student.page.keyboard.press("Enter")
    student.sees(f"{parts} of {parts} parts right")
    assert student.stored()["attempts"] == parts


def test_a_missed_trap_is_put_off_for_longer_when_avoided_on_time(visit):
    student = visit()
    minutes = student.page.evaluate("""() => {
        const part = { tested: ["sd-share"] };
        const answer = (question, result, hinted = false) => {
            record(question, part, result, hinted);
            const { due, at } = standingOf("sd-share");
            return (due - at) / 60000;
        };
        const [fell, right] = [fallenFor([{ id: "sd-share" }]), verdict("right")];
        const all = [["a", fell], ["a", right], ["b", right, true], ["c", right], ["d", right], ["e", right]];
        return all.map((row) => Math.round(answer(...row)));
    }""")
    # The same question and a hint earn nothing, and nor does practice a day early.
    assert minutes == [1, 1, 1, 10, 1440, 1440]


def test_hints_second_tries_and_skips_cost_nothing_and_a_reload_keeps_the_place(visit):
    student = visit()
    student.press("Practise 5 questions")
    part = student.open_part()
    student.page.keyboard.press("?")
    expect(student.page.get_by_role("status").last).to_contain_text(part["hint"][3:12])
    if not part["options"]:
        student.page.get_by_role("textbox").fill("<img src=x>")
        student.press("Check")
        student.sees("could not be read")
    student.press("Skip")
    student.sees("Not answered")
    student.page.reload()
    student.sees("Part (b)")
    assert student.stored() is None


def test_a_mock_gives_no_feedback_until_its_time_runs_out_even_across_a_reload(visit):
    student = visit(lambda context: context.clock.install())
    student.press("Mock exam")
    student.page.get_by_label("5 questions, 30 min", exact=True).check()
    student.press("Start the clock")
    student.answer()
    student.sees("Question 2 of 5")
    assert student.page.get_by_role("radio").count() == 5
    trap = student.answer(fall=True)
    student.sees("Question 3 of 5")
    assert (student.page.locator(".feedback").count(), student.stored()) == (0, None)
    student.page.clock.fast_forward("20:00")
    student.page.reload()
    student.sees("Question 3 of 5")
    student.page.clock.fast_forward("10:01")
    student.sees("1 of 5 (20%)")
    student.sees(f"Trap: {Catalogue().trap(trap).title}")
    assert (student.stored()["attempts"], student.stored()["traps"][trap]["fell"]) == (2, 1)


def test_progress_moves_to_another_browser_and_a_bad_file_changes_nothing(visit, tmp_path):
    first, second = visit(), visit()
    fall(first)
    first.press("Progress")
    with first.page.expect_download() as download:
        first.press("Export")
    download.value.save_as(tmp_path / "mine.json")
    second.press("Progress")
    texts = {
        "not an examsmith progress file": "id,name",
        "has format 2": json.dumps(first.stored() | {"format": 2}),
        "is damaged": json.dumps(first.stored() | {"traps": {"sd-share": {"met": "<b>"}}}),
    }
    second.page.set_input_files("[type=file]", tmp_path / "mine.json")
    second.sees("was merged")
    for cause, text in texts.items():
        (tmp_path / "bad.json").write_text(text, encoding="utf-8")
        second.page.set_input_files("[type=file]", tmp_path / "bad.json")
        second.sees(cause)
    assert second.stored() == first.stored()


def test_an_export_of_format_1_is_still_read(visit):
    student = visit()
    student.press("Progress")
    student.page.set_input_files("[type=file]", EXPORT)
    student.sees("Met 3 · fell for 2 · due now")


def test_two_tabs_add_to_one_record(visit):
    first = visit()
    second = visit(context=first.page.context)
    second.sees("Meet the traps")
    for student in (first, second):
        student.press("Practise 5 questions")
    for student in (first, second):
        student.answer()
    expect(second.page.locator(".done")).to_have_count(1)
    assert second.stored()["attempts"] == 2


def test_a_second_tab_follows_the_same_mock(visit):
    first = visit()
    first.press("Mock exam")
    first.press("Start the clock")
    second = visit(context=first.page.context)
    second.sees("Question 1 of 10")
    first.answer()
    second.sees("Question 2 of 10")


@pytest.mark.parametrize(
    ("script", "stored"),
    [
        ("Storage.prototype.setItem = () => { throw new DOMException('full') }", None),
        (
            """localStorage['examsmith-progress'] = '{"app": "examsmith", "format": 2}'""",
            {"app": "examsmith", "format": 2},
        ),
    ],
)
def test_storage_that_cannot_be_used_is_left_alone_and_the_drill_goes_on(visit, script, stored):
    student = visit(lambda context: context.add_init_script(script))
    fall(student)
    expect(student.page.get_by_role("alert")).to_contain_text("not being saved")
    assert student.page.evaluate("progress.attempts") >= 1
    assert student.stored() == stored


def test_the_command_writes_the_same_page_for_a_seed_and_refuses_another_suffix(run, tmp_path):
    for name in ("a.html", "b.html"):
        assert "8 problems" in run("drill", "error-cost", "-n", 8, "--seed", 1, "-o", name).stderr
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
    assert "ends in .html" in run("drill", "-o", "a.pdf", code=2).stderr


def test_two_processes_write_the_same_page_as_one(monkeypatch):
    def slowly(tasks, here, there, helpers):
        # Or this process would finish before the other had started.
        return share_out(tasks, lambda task: (time.sleep(1), here(task))[1], there, helpers)

    alone = build_page(FAMILIES, PageOptions("1", "", pace=6, count=22))
    monkeypatch.setattr(stock, "_PROBLEMS_A_PROCESS", 1)
    monkeypatch.setattr(stock, "share_out", slowly)
    assert build_page(FAMILIES, PageOptions("1", "", pace=6, count=22, jobs=2)) == alone


def test_a_family_that_runs_out_leaves_its_share_to_the_rest(monkeypatch):
    testing = Questions.testing
    monkeypatch.setattr(
        Questions,
        "testing",
        lambda self, family, *more, **options: (
            testing(self, family, *more, **options) if family in FAMILIES[:2] else None
        ),
    )
    variants = stock.stock(FAMILIES, stock.Wanted("1", None, None, ()), count=11, jobs=1)
    assert [variant.family for variant in variants] == ([family.name for family in FAMILIES[:2]] * 6)[:11]
    assert len({variant.data for variant in variants}) == 11


def test_r_output_folds_on_a_phone_as_r_would_fold_it(visit):
    student = visit(**PHONE)
    student.sees("Meet the traps")
    printout = """Importance of components:
                          PC1    PC2     PC3     PC4
Standard deviation     2.9000 1.8000 1.10000 0.60000
Proportion of Variance ______ 0.2451 _______ 0.02723
"""
    student.page.evaluate("(text) => show(heading('R'), prose(`<pre><code>${text}</code></pre>`))", printout)
    student.page.wait_for_selector("pre[data-whole]")
    assert student.page.locator("pre").text_content().splitlines() == [
        "Importance of components:",
        "                          PC1    PC2",
        "Standard deviation     2.9000 1.8000",
        "Proportion of Variance ______ 0.2451",
        "                           PC3     PC4",
        "Standard deviation     1.10000 0.60000",
        "Proportion of Variance _______ 0.02723",
    ]


def test_an_empty_corner_is_not_a_heading():
    html = to_html("| | A |\n|---|---|\n| x | 1 |")
    assert re.findall(r"<(t[hd]) [^>]*>(\w*)", html) == [("td", ""), ("th", "A"), ("td", "x"), ("td", "1")]


def test_by_default_the_page_stops_growing_at_its_size_limit(monkeypatch):
    monkeypatch.setattr(page_module, "_PACKED_BYTES_BY_DEFAULT", 20_000)
    assert 4 < build_page(FAMILIES, PageOptions("1", "", pace=6)).problems < 40
