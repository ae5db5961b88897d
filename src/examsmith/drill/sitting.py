"""Sitting a timed mock in the terminal."""

import contextlib
from collections import deque
from collections.abc import Sequence
from datetime import datetime, timedelta

from examsmith.drill.area_report import area_table, percent
from examsmith.drill.areas import StudyArea, mock_standings
from examsmith.drill.attempt import Attempt
from examsmith.drill.feedback import feedback
from examsmith.drill.history import History
from examsmith.drill.mocks import Mock
from examsmith.drill.report import summary
from examsmith.drill.screen import Quit, Screen, now, table_help
from examsmith.model import Problem
from examsmith.phrases import counted


def sit(mock: Mock, history: History, areas: Sequence[StudyArea]) -> StudyArea | None:
    """Returns the area in which most marks were lost, if there is a choice."""
    count, allowed = len(mock.problems), timedelta(minutes=mock.minutes)
    commands = "Type a letter, s to come back to a question later, or q to hand in."
    screen = Screen(f"{commands}\n{table_help(mock.tables)}".strip())
    length = f"{counted(count, 'question')}, with {_clock(allowed)} on the clock"
    screen.say(f"{mock.title}: {length} and no feedback until the end.", "dim")
    screen.instruct()
    started = now()
    attempts, shown = _ask(screen, mock.problems, history, started, started + allowed)
    right = {index for index, attempt in attempts.items() if attempt.right}
    taken = min(now() - started, allowed)
    score = f"{len(right)} of {count} ({percent(len(right), count)}) in {_clock(taken)}"
    # A question that was never shown is not a miss to learn from.
    if missed := sorted(shown - right):
        screen.say(f"You scored {score}. Each miss follows, and then a summary.", "bold")
        _review(screen, {index + 1: (mock.problems[index], attempts.get(index)) for index in missed})
    screen.rule(f"Score · {score}")
    standings = history.standings()
    for block in summary(list(attempts.values()), standings, now()):
        screen.show(block)
    rows = mock_standings(areas, [(problem, index in right) for index, problem in enumerate(mock.problems)])
    if len(rows) < 2:
        return None
    screen.show(area_table(rows, standings, "Right"))
    worst = min(rows, key=lambda row: (row.right - row.answered, -row.area.share))
    return worst.area if worst.right < worst.answered else None


def _ask(
    screen: Screen, problems: Sequence[Problem], history: History, started: datetime, deadline: datetime
) -> tuple[dict[int, Attempt], set[int]]:
    """The answers, and the questions that were shown, by index."""
    attempts: dict[int, Attempt] = {}
    waiting, shown = deque(range(len(problems))), set()
    with contextlib.suppress(Quit, KeyboardInterrupt):
        while waiting:
            index = waiting.popleft()
            problem, (part,) = problems[index], problems[index].parts
            first_sight, left = index not in shown, _clock(deadline - now())
            shown.add(index)
            screen.statement(f"Question {index + 1} of {len(problems)}", problem, in_mock=True)
            screen.part(problem, part)
            typed, marked, _ = screen.ask(problem, part, clock=f"{left} left ")
            if now() > deadline:
                screen.say("Time ran out before that answer, so it does not count.", "bold")
                break
            if marked:
                # Asked when the paper was, since no feedback comes between a fall and a later right answer.
                attempt = Attempt(problem, part, typed, marked, started, now())
                history.record(attempt)
                attempts[index] = attempt
            elif first_sight:
                waiting.append(index)
    return attempts, shown


def _review(screen: Screen, questions: dict[int, tuple[Problem, Attempt | None]]) -> None:
    with contextlib.suppress(Quit, KeyboardInterrupt):
        for number, (problem, attempt) in questions.items():
            screen.statement(f"Review of question {number}", problem)
            screen.part(problem, part := problem.parts[0])
            if attempt:
                screen.say(f"You gave: {attempt.typed}")
            screen.show(feedback(problem, part, attempt.mark if attempt else None, problem.solution))
            screen.pause()


def _clock(length: timedelta) -> str:
    minutes, seconds = divmod(max(0, round(length.total_seconds())), 60)
    return f"{minutes}:{seconds:02}"
