import pytest
from playwright.sync_api import expect
from support.drill_page import FAMILIES

from examsmith.drill.page import build_page
from examsmith.drill.wanted import Wanted, families_of
from examsmith.engine import Catalogue, load_blueprint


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
    student.sees("Time ran out")
    assert [trap in answer.get("fell", ()) for answer in student.stored()["answers"]] == [False, True]
    # Each review shows all five options, since its solution refers to them.
    assert student.page.locator(".marked .option").count() == 25


def test_a_mock_is_as_long_as_offered_and_names_no_method_hint_or_exam(visit):
    student = visit()
    student.press("Mock exam")
    offered = ["16 questions, 96 min", "10 questions, 60 min", "5 questions, 30 min"]
    expect(student.page.locator(".chip")).to_have_text(offered)
    assert "SRM" not in student.page.locator("main").inner_text()
    student.press("Start the clock")
    student.sees("Question 1 of 16")
    shown = student.page.locator("body").inner_text()
    headings = [family.title for family in FAMILIES] + list(Catalogue().topic_titles.values())
    assert [text for text in [*headings, "hint"] if text in shown] == []


def test_a_trap_fallen_for_in_a_mock_stays_missed_when_a_later_question_is_right(visit, tmp_path):
    wanted = Wanted(Catalogue(), Catalogue().select(["eigenvalue-share"]), "1", "sd-share")
    (tmp_path / "p.html").write_text(build_page(wanted, "", 8, opens_on_mock=True).html, encoding="utf-8")
    student = visit(page=tmp_path / "p.html")
    student.press("Start the clock")
    student.answer(fall="sd-share")
    student.sees("Question 2 of 2")
    student.answer()
    student.press("Hand in")
    student.sees("1 of 2")
    assert student.page.evaluate("stateOf('sd-share')") == "missed"


def test_a_second_tab_follows_the_same_mock_and_it_is_logged_once(visit):
    first = visit()
    first.press("Mock exam")
    first.press("Start the clock")
    first.sees("Question 1 of 16")
    second = visit(context=first.page.context)
    second.sees("Question 1 of 16")
    first.answer()
    second.sees("Question 2 of 16")
    for student in (first, second):
        student.page.evaluate("place.mock.over = false; handIn()")
    assert len(second.stored()["answers"]) == 1


@pytest.fixture
def midterm(visit, blueprint, tmp_path):
    catalogue, plan = Catalogue(), load_blueprint(blueprint)
    wanted = Wanted(catalogue, families_of(plan, catalogue), "1", blueprint=plan)
    (tmp_path / "p.html").write_text(build_page(wanted, "", 48, opens_on_mock=True).html, encoding="utf-8")
    return visit(page=tmp_path / "p.html")


def test_a_score_counts_blanks_against_their_area_and_leads_to_each_solution(midterm):
    student = midterm
    student.press("Start the clock")
    student.page.get_by_label("Flag", exact=True).check()
    student.page.reload()
    expect(student.page.get_by_label("Question 1, not answered, flagged")).to_be_visible()
    topics = student.page.evaluate("place.mock.questions.map(({ id }) => VARIANTS.get(id).topic)")
    for number, topic in enumerate(topics, 1):
        student.sees(f"Question {number} of 6")
        student.answer() if topic == "pca" else student.page.locator(".onward").click()
    student.sees("not answered 2 questions. You have flagged 1.")
    student.press("Hand in")
    expect(student.page.locator(".outcomes li")).to_contain_text(["Right:4", "Not answered:2"])
    expect(student.page.locator(".area")).to_contain_text(["4 of 4 right", "0 of 2 right"])
    blank = topics.index("cost") + 1
    student.press(f"Question {blank}: Not answered")
    expect(student.page.locator("[open] summary")).to_contain_text(f"{blank}. ")
    student.page.locator(".advice").get_by_role("button", name="Costs").click()
    student.sees("Only: Costs")


def test_a_blueprint_gives_whole_papers_its_tables_and_where_the_student_stands(midterm):
    student = midterm
    student.sees("Midterm")
    student.sees("2 papers")
    student.press("Start the clock")
    student.press("t table")
    student.sees("2.228")
    student.press("Close")
    for number in range(1, 7):
        student.sees(f"Question {number} of 6")
        student.answer()
    student.press("Hand in")
    student.sees("6 of 6 (100%)")
    student.press("New mock")
    student.sees("Not yet opened: 1")
    student.press("Progress")
    rows = student.page.locator(".area")
    expect(rows).to_contain_text(
        ["67% of the exam100% right lately (4 of 4)", "33% of the exam100% right lately (2 of 2)"]
    )
    expect(student.page.locator(".advice").get_by_role("button")).to_have_text("Components")
    student.press("Drill Costs")
    student.sees("Only: Costs")
    assert student.page.evaluate("VARIANTS.get(place.round.questions[0].id).topic") == "cost"
