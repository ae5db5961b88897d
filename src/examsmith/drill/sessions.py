"""A round of practice and a timed mock, in the terminal."""

import contextlib
from collections import deque
from datetime import timedelta

from examsmith.drill.history import History
from examsmith.drill.report import outlook
from examsmith.drill.scheduler import Scheduler
from examsmith.drill.screen import Quit, Screen, now
from examsmith.drill.standing import Attempt, weakest_first
from examsmith.model.precision import precision_note
from examsmith.phrases import counted
from examsmith.rendering.problems import label


def practise(scheduler: Scheduler, history: History, count: int) -> None:
    screen = Screen(f"Type an answer, ? for a hint, s to skip or q to quit.\n{precision_note()}")
    attempts: list[Attempt] = []
    with contextlib.suppress(Quit, KeyboardInterrupt):
        upcoming = scheduler.next(history.standings(), now())
        screen.instruct()
        for number in range(1, count + 1):
            problem, asked, right_before = upcoming, now(), _right(attempts)
            screen.statement(f"Question {number} of {count}", problem)
            for index, part in enumerate(problem.parts):
                screen.part(problem, part, label(problem, index))
                if index == 0 and number < count:
                    # Drawn while the student reads. It need not wait for these answers, whose traps rest.
                    upcoming = scheduler.next(history.standings(), now())
                typed, marked, hinted = screen.ask(problem, part, hints=True)
                if marked:
                    attempts.append(Attempt(problem, part, typed, marked, asked, now(), hinted))
                    history.record(attempts[-1])
                screen.feedback(problem, part, marked, part.step)
            if _right(attempts) - right_before < len(problem.parts):
                (screen.offer_solution if number < count else screen.solution)(problem)
    screen.rule(f"Summary · {_right(attempts)} of {counted(len(attempts), 'part')} right")
    _show_traps(screen, history, attempts)


def sit_mock(scheduler: Scheduler, history: History, count: int, pace: int) -> None:
    """`pace` is the minutes allowed for each question."""
    screen = Screen("Type a letter, s to come back to a question later, or q to hand in.")
    # An empty record, so that the paper does not lean towards this student's traps.
    problems = [scheduler.next({}, now()) for _ in range(count)]
    allowed = timedelta(minutes=pace * count)
    screen.say(
        f"Mock exam: {counted(count, 'question')}, with {_clock(allowed)} on the clock "
        "and no feedback until the end.",
        "dim",
    )
    screen.instruct()
    started = now()
    attempts: dict[int, Attempt] = {}
    waiting, put_off = deque(range(count)), set()
    with contextlib.suppress(Quit, KeyboardInterrupt):
        while waiting:
            index = waiting.popleft()
            problem, (part,), asked = problems[index], problems[index].parts, now()
            screen.statement(
                f"Question {index + 1} of {count} · {_clock(started + allowed - asked)} left", problem
            )
            screen.part(problem, part)
            typed, marked, _ = screen.ask(problem, part, hints=False)
            if now() > started + allowed:
                screen.say("Time ran out before that answer, so it does not count.", "bold")
                break
            if marked:
                attempts[index] = Attempt(problem, part, typed, marked, asked, now())
                history.record(attempts[index])
            elif index not in put_off:
                put_off.add(index)
                waiting.append(index)
    taken = min(now() - started, allowed)
    for index, problem in enumerate(problems):
        attempt = attempts.get(index)
        # A question that was never shown is not a miss to learn from.
        if (attempt and attempt.mark.verdict == "right") or (index in waiting and index not in put_off):
            continue
        screen.statement(f"Review of question {index + 1}", problem)
        screen.part(problem, problem.parts[0])
        if attempt:
            screen.say(f"You gave: {attempt.typed}")
        screen.feedback(problem, problem.parts[0], attempt.mark if attempt else None, problem.solution)
    marked_parts = list(attempts.values())
    score = _right(marked_parts)
    screen.rule(f"Score · {score} of {count} ({score / count:.0%}) in {_clock(taken)}")
    _show_traps(screen, history, marked_parts)


def _right(attempts: list[Attempt]) -> int:
    return sum(attempt.mark.verdict == "right" for attempt in attempts)


def _clock(length: timedelta) -> str:
    minutes, seconds = divmod(max(0, round(length.total_seconds())), 60)
    return f"{minutes}:{seconds:02}"


def _show_traps(screen: Screen, history: History, attempts: list[Attempt]) -> None:
    """The traps met just now, with their totals so far, then what is due next."""
    standings = history.standings()
    met = {trap for attempt in attempts for trap in attempt.traps}
    screen.traps([standing for standing in weakest_first(standings) if standing.id in met])
    if standings:
        screen.say(outlook(standings.values(), now()))
