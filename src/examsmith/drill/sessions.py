"""A round of practice and a timed mock, in the terminal."""

import contextlib
from collections import deque
from datetime import timedelta

from examsmith.drill.history import History
from examsmith.drill.report import outlook
from examsmith.drill.scheduler import Scheduler
from examsmith.drill.screen import Quit, Screen, now
from examsmith.drill.standing import Attempt, weakest_first
from examsmith.model import Problem
from examsmith.model.precision import precision_note
from examsmith.phrases import counted, some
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
                screen.offer_solution(problem, last=number == count)
                screen.pause()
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
            left = _clock(started + allowed - asked)
            screen.statement(f"Question {index + 1} of {count}", problem)
            screen.part(problem, part)
            typed, marked, _ = screen.ask(problem, part, hints=False, clock=f"{left} left ")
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
    # A question that was never shown is not a miss to learn from.
    shown = [index for index in range(count) if index not in waiting or index in put_off]
    _review(screen, {index + 1: (problems[index], attempts.get(index)) for index in shown})
    marked_parts = list(attempts.values())
    score = _right(marked_parts)
    screen.rule(f"Score · {score} of {count} ({score / count:.0%}) in {_clock(taken)}")
    _show_traps(screen, history, marked_parts)


def _review(screen: Screen, questions: dict[int, tuple[Problem, Attempt | None]]) -> None:
    with contextlib.suppress(Quit, KeyboardInterrupt):
        for number, (problem, attempt) in questions.items():
            if attempt and attempt.mark.verdict == "right":
                continue
            screen.statement(f"Review of question {number}", problem)
            screen.part(problem, problem.parts[0])
            if attempt:
                screen.say(f"You gave: {attempt.typed}")
            screen.feedback(problem, problem.parts[0], attempt.mark if attempt else None, problem.solution)
            screen.pause()


def _right(attempts: list[Attempt]) -> int:
    return sum(attempt.mark.verdict == "right" for attempt in attempts)


def _clock(length: timedelta) -> str:
    minutes, seconds = divmod(max(0, round(length.total_seconds())), 60)
    return f"{minutes}:{seconds:02}"


def _show_traps(screen: Screen, history: History, attempts: list[Attempt]) -> None:
    """The traps fallen for just now with their totals, the others met, then what is due next."""
    standings = history.standings()
    met = {trap for attempt in attempts for trap in attempt.traps}
    fallen = {trap for attempt in attempts for trap in attempt.mark.traps}
    screen.traps([standing for standing in weakest_first(standings) if standing.id in fallen])
    if others := sorted(met - fallen):
        screen.say(f"Met without falling for: {some(others, 12)}.")
    if standings:
        screen.say(outlook(standings.values(), now()))
