"""The page's log: keeping it, and moving it to another browser or the terminal."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.drill_page import beforehand

from examsmith.drill.history import History

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_progress_moves_between_browsers_and_the_terminal_and_nothing_is_lost(
    visit, run, downloads, tmp_path
):
    first, second = visit(), visit()
    trap = first.fall()
    second.sees("Meet the traps")
    second.page.evaluate("(trap) => startRound({ trap })", trap)
    second.answer()
    expect(second.page.locator(".done")).to_have_count(1)
    run("drill", "eigenvalue-share", "--seed", 1, "--history", "h", stdin="-77\n-77\n")
    total = len(first.stored()["answers"]) + 1 + 2

    second.imports(first.export(downloads))
    run(
        "progress",
        "--history",
        "h",
        "--import",
        second.export(downloads),
        "--export",
        "all.json",
    )
    first.imports(tmp_path / "all.json")
    first.sees("3 new answers")
    first.sees(f"{total} answers marked")
    standings = History(tmp_path / "h").standings()
    assert standings[trap].fell == 1
    in_page = first.page.evaluate(
        "Object.fromEntries([...standings].map(([id, s]) => [id, [s.met, s.fell]]))"
    )
    assert in_page == {id: [standing.met, standing.fell] for id, standing in standings.items()}


def test_a_bad_file_changes_nothing(visit, tmp_path):
    student = visit()
    student.fall()
    before = student.stored()
    texts = {
        "not an examsmith progress file": "id,name",
        "has format 3": json.dumps(before | {"format": 3}),
        "is damaged": json.dumps(before | {"answers": [{"id": "a", "at": "<b>"}]}),
    }
    for number, (cause, text) in enumerate(texts.items()):
        (tmp_path / f"{number}.json").write_text(text, encoding="utf-8")
        student.imports(tmp_path / f"{number}.json")
        student.sees(cause)
    assert student.stored() == before


def test_a_file_too_large_for_the_browser_is_refused_and_saving_goes_on(visit, tmp_path):
    student = visit()
    student.fall()
    before = student.stored()
    (tmp_path / "large.json").write_text(
        json.dumps(before | {"answers": [before["answers"][0] | {"id": "b", "typed": "1" * 11_000_000}]})
    )
    student.imports(tmp_path / "large.json")
    student.sees("no room for it")
    assert (student.stored(), student.page.evaluate("saving")) == (before, True)


@pytest.mark.parametrize("name", ["history-page-format-1.json", "history-page-format-2.json"])
def test_an_export_of_each_format_is_read(visit, name):
    student = visit()
    student.imports(FIXTURES / name)
    student.sees("Met 3 · fell for 2 · due now")


def test_what_release_0_3_0_left_in_the_browser_opens_whole(visit):
    old = (FIXTURES / "history-page-0.3.0.json").read_text(encoding="utf-8")
    student = visit(beforehand(f"localStorage['examsmith-progress'] ??= {json.dumps(old)}"))
    student.press("Progress")
    student.sees("34 answers marked")
    assert student.page.evaluate("progress") == json.loads(old)


def test_format_1_in_the_browser_opens_whole_and_its_own_export_adds_nothing(visit):
    path = FIXTURES / "history-page-format-1-exported.json"
    old = json.loads(path.read_text(encoding="utf-8"))
    student = visit(beforehand(f"localStorage['examsmith-progress'] ??= {json.dumps(json.dumps(old))}"))
    student.sees("Pick up where you left off")
    found = student.page.evaluate("Object.fromEntries(standings)")
    assert found.keys() == old["traps"].keys()
    for id, row in old["traps"].items():
        assert [found[id][name] for name in ("met", "fell", "due")] == [row["met"], row["fell"], row["due"]]
        assert (found[id]["step"] == 0) == bool(row["fell"] and not row["streak"])
    student.press("Practise 5 questions")
    student.answer()
    student.imports(path)
    student.sees("0 new answers")
    student.sees(f"{old['attempts'] + 1} answers marked")
    assert student.stored()["tallies"] == [{"attempts": old["attempts"], "traps": old["traps"]}]


def test_format_1_counts_of_an_own_trap_carry_on_after_its_next_answer(visit):
    row = {"met": 3, "fell": 2, "streak": 0, "due": 2000, "at": 1000, "judgedOn": "q"}
    answer = {"id": "a", "asked": 3000, "at": 3000, "verdict": "right", "tested": ["mine/slip"]}
    log = {"answers": [answer], "tallies": [{"attempts": 3, "traps": {"slip": row}}]}
    student = visit()
    student.sees("Meet the traps")
    script = "(log) => { BANK.traps['mine/slip'] = {}; adopt(log); return standings.get('mine/slip') }"
    found = student.page.evaluate(script, log)
    assert (found["met"], found["fell"]) == (4, 2)


def test_a_second_tab_keeps_the_round_under_way_and_adds_to_one_record(visit):
    first = visit()
    second = visit(context=first.page.context)
    second.sees("Meet the traps")
    first.page.bring_to_front()
    first.press("Practise 5 questions")
    first.answer()
    second.page.bring_to_front()
    expect(second.page.locator(".done")).to_have_count(1)
    second.press("Progress")
    second.sees("1 answer marked")
    second.press("Practice")
    second.answer()
    first.page.reload()
    expect(first.page.locator(".done")).to_have_count(2)
    assert len(first.stored()["answers"]) == 2


@pytest.mark.parametrize(
    ("script", "stored"),
    [
        ("Storage.prototype.setItem = () => { throw new DOMException('full') }", None),
        (
            """localStorage['examsmith-progress'] = '{"app": "examsmith", "format": 3}'""",
            {"app": "examsmith", "format": 3},
        ),
    ],
)
def test_storage_that_cannot_be_used_is_left_alone_and_the_drill_goes_on(visit, script, stored):
    student = visit(beforehand(script))
    student.fall()
    expect(student.page.get_by_role("alert")).to_contain_text("not being saved")
    assert student.page.evaluate("progress.answers.length") >= 1
    assert student.stored() == stored
