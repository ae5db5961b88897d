import json
import os
import subprocess
import sys
import time
from datetime import timedelta
from itertools import count
from pathlib import Path
from uuid import uuid4

import pytest
from msgspec.structs import replace
from support.drills import NOON, typed_for

from examsmith.drill import sitting
from examsmith.drill.history import History
from examsmith.drill.key_text import key_text
from examsmith.drill.mocks import draw_mock
from examsmith.drill.page_data import variant
from examsmith.drill.scheduler import Scheduler
from examsmith.drill.wanted import Wanted
from examsmith.engine import Catalogue, Request, draw, load_blueprint

FAMILY, TRAP = "eigenvalue-share", "sd-share"
DRILL = ("drill", FAMILY, "--trap", TRAP, "--seed", "1", "--history", "h")


def questions(number, exam=False):
    families = [Catalogue().family(FAMILY)]
    if exam:
        return draw_mock(Wanted(Catalogue(), families, "1", TRAP), number).problems
    scheduler = Scheduler(families, "1", trap=TRAP)
    return [scheduler.next({}, NOON) for _ in range(number)]


def falling(part):
    return typed_for(part, next((trap for trap in part.tested_traps if trap.id == TRAP), None))


def lines(answers):
    return "".join(f"{answer}\n" for answer in answers)


def words(result):
    return " ".join(result.stdout.replace("│", " ").split())


def progress(run):
    report = json.loads(run("progress", "--history", "h", "--format", "json").stdout)
    return report["attempts"], {trap["id"]: trap["fell"] for trap in report["traps"] if trap["fell"]}


def test_a_trap_is_named_put_right_and_summed_up(run):
    (problem,) = questions(1)
    shown = words(run(*DRILL, "-n", 1, stdin=lines(map(falling, problem.parts))))
    assert "Trap: Shares from standard deviations" in shown
    assert shown.index("is what you get by") < shown.index("Answer:") < shown.index(f"Due next: {TRAP} (now)")
    falls = sum(falling(part) != typed_for(part) for part in problem.parts)
    assert progress(run) == (len(problem.parts), {TRAP: falls})


def test_a_miss_does_not_show_the_working_of_a_part_still_to_come(run, monkeypatch):
    drawn = questions(1)[0]
    parts = [replace(part, step="Both answers are here.") for part in drawn.parts[:2]]
    problem = replace(drawn, parts=tuple(parts))
    monkeypatch.setattr(Scheduler, "next", lambda *_: problem)
    before, after = words(run(*DRILL, "-n", 1, stdin=lines(["s", "s"]))).split("(b) ", 1)
    assert "Answer:" in before and "Both answers" not in before and "Both answers" in after
    on_page = json.loads(variant(problem).data)["parts"]
    assert ["Both answers" in part["step"] for part in on_page] == [False, True]


def test_hints_second_tries_and_skips_cost_nothing(run):
    (problem,) = questions(1)
    answers = ["?", "about half", "", "z", typed_for(problem.parts[0]), "s", "q", "1"]
    shown = words(run(*DRILL, stdin=lines(answers)))
    for expected in ("Hint.", "could not be read", "0.9997", "✓ Right", "Not answered", "1 of 1 part right"):
        assert expected in shown
    assert progress(run) == (1, {})


def test_commands_can_be_typed_as_words(run):
    shown = words(run(*DRILL, stdin=lines(["Help", "hint", "SKIP", "exit", "1"])))
    assert (shown.count("s to skip or q to quit"), shown.count("Hint."), shown.count("Not answered")) == (
        2,
        1,
        1,
    )
    assert "could not be read" not in shown
    assert progress(run) == (0, {})


def test_a_trap_met_only_in_another_wrong_answer_is_to_come_and_not_avoided(run):
    shown = words(run(*DRILL, stdin=lines(["-77"])))
    assert TRAP not in shown.partition("Summary")[2]
    assert f"{TRAP} 1 0 to come" in words(run("progress", "--history", "h"))
    assert "Due next" not in shown


def test_progress_ends_with_what_matters_most(run):
    run(*DRILL, "-n", 1, stdin=lines(map(falling, questions(1)[0].parts)))
    tally, due, *_, advice = run("progress", "--history", "h").stdout.splitlines()[-5:]
    assert advice.startswith("Drill next: ")
    assert tally.startswith("Traps so far: 1 missed last time")
    assert due.startswith(f"Due next: {TRAP} (now)")


def test_the_first_word_of_a_family_is_answered_with_that_family(run):
    assert "Did you mean 'covariance-" in run("drill", "covariance", code=2).stderr


def test_a_single_boundary_is_not_put_in_brackets():
    problems = (draw(Request(Catalogue().family("normal-boundary")), str(seed)) for seed in range(20))
    part = next(p for problem in problems for p in problem.parts if p.kind == "vector" and len(p.value) == 1)
    assert all(
        text[0] != "(" for text in (key_text(part), *(t.message for t in part.traps if len(t.intervals) == 1))
    )


def test_a_vector_is_asked_for_on_one_line(run):
    assert "on one line" in words(
        run("drill", "covariance-eigen", "--seed", 1, "--history", "h", stdin="s\ns\n")
    )


def test_a_missed_question_offers_its_whole_solution_and_the_open_one_never_does(run):
    (problem,) = questions(1)
    before, after = words(run(*DRILL, stdin=lines(["w", *"s" * len(problem.parts), "w"]))).split("Question 2")
    assert "Conclusion" not in before
    assert after.index("Step 1") < after.index("Back to the question")


@pytest.mark.parametrize("stdin", [b"", b"\xff\xfe\x00\x1b[2J[bold]\n"])
def test_it_ends_cleanly_with_its_input(run, stdin):
    result = run(*DRILL, stdin=stdin)
    assert "0 of 0 parts right" in result.stdout
    assert "\x1b" not in result.stdout


def test_a_mock_keeps_its_feedback_for_the_end(run):
    first, second, third = (problem.parts[0] for problem in questions(3, exam=True))
    answers = ["s", typed_for(second), "?", typed_for(third), falling(first)]
    during, review = words(run(*DRILL, "--exam", "-n", 3, stdin=lines(answers))).split("Review of question 1")
    assert "18:00 on the clock" in during
    assert not any(sign in during for sign in ("Right", "Trap", "Answer:", "Hint."))
    assert "Trap: Shares from standard deviations" in review
    assert "Score · 2 of 3 (67%)" in review
    title = Catalogue().family(FAMILY).title
    assert title in review and title not in during and "SRM" not in during + review
    assert progress(run) == (3, {TRAP: 1})


def test_a_trap_fallen_for_in_a_mock_stays_missed_when_a_later_question_is_right(run):
    first, second = (problem.parts[0] for problem in questions(2, exam=True))
    shown = words(run(*DRILL, "--exam", "-n", 2, stdin=lines([falling(first), typed_for(second)])))
    assert "Score · 1 of 2" in shown and "1 missed last time" in shown
    assert History(Path("h")).standings()[TRAP].missed


def test_a_blueprint_sets_the_mocks_title_length_time_and_tables(run, blueprint):
    drill = ("drill", "--blueprint", blueprint, "--history", "h", "--seed", 1)
    shown = words(run(*drill, stdin=lines(["t", "chi", "table f", "r", *"AAAAAA"])))
    assert "Midterm: 6 questions, with 30:00 on the clock" in shown
    assert "Type t for the t table, t 20 for one row." in shown
    # The 97.5% point of t on 10 degrees of freedom, and the 95% points of chi-square on 1 and F on 1 and 10.
    assert all(entry in shown for entry in ("2.228", "3.841", "4.96"))
    assert "of 6 ·" not in shown and "Back to the question ·" not in shown
    topics = [Catalogue().family(answer.family).topic for answer in History(Path("h")).log().answers]
    assert sorted(topics) == ["cost"] * 2 + ["pca"] * 4
    assert "leave out the families" in run(*drill, "pca", code=2).stderr


def test_a_mock_is_scored_by_area_with_blanks_as_misses_and_names_the_one_to_drill(
    run, blueprint, monkeypatch
):
    monkeypatch.setenv("EXAMSMITH_HISTORY", "h")
    problems = draw_mock(Wanted(Catalogue(), [], "1", blueprint=load_blueprint(blueprint)), 6).problems
    answers = [typed_for(problem.parts[0]) if problem.topic == "pca" else "s" for problem in problems]
    shown = words(run("drill", "--blueprint", blueprint, "--seed", 1, stdin=lines(answers)))
    assert shown.index("You scored 4 of 6 (67%)") < shown.index("Review of question")
    assert "Components 67% 100% (4 of 4)" in shown and "Costs 33% 0% (0 of 2)" in shown
    assert shown.endswith("most marks in Costs. Drill it with: examsmith drill cost")


def test_after_a_miss_the_whole_solution_can_be_seen_and_the_parts_left_do_not_count(run):
    first, second = questions(2)
    shown = words(run(*DRILL, stdin=lines(["-77", "w", typed_for(second.parts[0])])))
    assert len(first.parts) > 1
    assert shown.index("Conclusion") < shown.index("Question 2") < shown.index("1 of 2 parts right")


def test_a_mock_finds_the_only_difficulty_that_tests_its_trap(run):
    mock = ("drill", "error-cost", "--exam", "--trap", "errors-only", "-n", 2, "--history", "h")
    assert "Question 1 of 2" in run(*mock, stdin="q\n").stdout
    assert "tests errors-only at easy" in run(*mock, "--difficulty", "easy", code=2).stderr


def test_a_late_answer_does_not_count(run, monkeypatch):
    hours = count()
    monkeypatch.setattr(sitting, "now", lambda: NOON + timedelta(hours=next(hours)))
    (problem,) = questions(1, exam=True)
    shown = words(run(*DRILL, "--exam", "-n", 1, stdin=lines([typed_for(problem.parts[0])])))
    assert "Time ran out" in shown
    assert "Score · 0 of 1" in shown


@pytest.mark.parametrize("letter", ["s", "Q", "r"])
def test_a_letter_that_is_both_an_option_and_a_command_is_asked_again(run, monkeypatch, letter):
    problem = draw(Request(Catalogue().family("pca-loadings"), parts=["highest"]), "1")
    monkeypatch.setattr(Scheduler, "next", lambda *_: problem)
    shown = words(run(*DRILL, "-n", 1, stdin=lines([letter, problem.parts[0].shown])))
    assert "could be an option or a command" in shown and "1 of 1 part right" in shown


def test_the_question_and_one_entry_of_the_normal_table_can_be_called_up(run):
    shown = words(run(*DRILL, stdin=lines(["z 1.96", "Z -0.5", "r"])))
    assert "Φ(1.96) = 0.9750" in shown and "Φ(-0.50) = 0.3085" in shown
    assert shown.count("Back to the question") == 1 and shown.count("What proportion") == 2
    assert progress(run) == (0, {})


@pytest.mark.parametrize(
    ("typed", "wanted", "unwanted"),
    [
        ("t 20", ["0.975", "2.0860"], ["2.0930", "2.0796"]),
        ("T 33", ["2.0423", "2.0301"], ["2.0452", "2.0211"]),
        ("t 9999", ["1.9659", "1.9600"], ["1.9799"]),
        ("t 0", ["12.7062"], ["4.3027"]),
        ("chi 3", ["7.81"], ["5.99"]),
        ("f 10", ["4.96"], ["5.12"]),
    ],
)
def test_one_row_of_a_table_can_be_called_up_with_its_headings(run, typed, wanted, unwanted):
    shown = words(run(*DRILL, stdin=lines([typed])))
    assert [entry for entry in wanted + unwanted if entry in shown] == wanted
    assert progress(run) == (0, {})


def test_a_weak_worksheet_aims_at_the_traps_fallen_for(run):
    sheet = ("worksheet", "--weak", "--history", "h", "-n", 3, "--seed", 1, "-o", "weak.md")
    assert "Run examsmith drill first" in run(*sheet, code=2).stderr
    run(*DRILL, "-n", 1, stdin=lines(map(falling, questions(1)[0].parts)))
    run(*sheet)
    assert Path("weak-key.md").read_text(encoding="utf-8").count("*Shares from standard deviations.*") == 3


@pytest.fixture
def tmux(program, tmp_path):
    """The drill in a tmux server of its own. Sends keys, then waits for a text to show."""
    # A server that was just killed still answers for a moment, so no socket is used twice.
    base = [program("tmux"), "-u", "-f", os.devnull, "-L", f"examsmith-test-{uuid4().hex}"]

    def call(*arguments):
        return subprocess.run(
            [*base, *arguments], stdout=subprocess.PIPE, encoding="utf-8", check=True
        ).stdout

    def press(*keys, until):
        call("send-keys", *keys)
        for _ in range(1200):
            if until in (screen := call("capture-pane", "-p", "-S", "-")):
                return screen
            time.sleep(0.05)
        pytest.fail(f"never saw {until!r} in:\n{screen}")

    drill = [sys.executable, "-m", "examsmith", *DRILL]
    call("new-session", "-d", "-x80", "-y24", "-c", tmp_path, *drill, ";", "set", "remain-on-exit", "on")
    press.pid = int(call("display-message", "-p", "#{pane_pid}"))
    press.close = lambda: call("new-window", "-d", "cat", ";", "kill-pane")
    yield press
    call("kill-server")


@pytest.mark.parametrize("ending", ["Ctrl-C", "kill"])
def test_in_a_real_terminal_a_line_can_be_edited_and_an_answer_outlives_the_drill(tmux, tmp_path, ending):
    answer = typed_for(questions(1)[0].parts[0])
    assert "Question 1 of 10" in tmux(until="\n>")
    tmux(answer[1:], "C-a", answer[0], "Enter", until="✓ Right")
    if ending == "kill":
        os.kill(tmux.pid, 9)
    else:
        assert "Traceback" not in tmux("C-c", until="1 of 1 part right")
    assert History(tmp_path / "h").attempts() == 1


def test_in_a_real_terminal_the_next_question_waits_until_a_miss_has_been_read(tmux):
    tmux(until="\n>")
    skips = ["s", "Enter"] * len(questions(1)[0].parts)
    assert "Question 2" not in tmux(*skips, until="Enter to go on")
    assert "Question 2" not in tmux("t", "Enter", until="2.228")
    assert "Question 2" not in tmux("w", "Enter", until="Conclusion")
    tmux("Enter", until="Question 2 of 10")


def test_closing_the_terminal_ends_the_drill(tmux):
    tmux(until="\n>")
    tmux.close()
    for _ in range(600):
        try:
            os.kill(tmux.pid, 0)
        except ProcessLookupError:
            return
        time.sleep(0.05)
    os.kill(tmux.pid, 9)
    pytest.fail("the drill outlived its terminal")
