"""A round of practice in the terminal."""

import contextlib

from examsmith.drill.attempt import Attempt
from examsmith.drill.feedback import feedback
from examsmith.drill.history import History
from examsmith.drill.key_text import working
from examsmith.drill.report import summary
from examsmith.drill.scheduler import Scheduler
from examsmith.drill.screen import Quit, Screen, SolutionShown, now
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
            problem, asked, missed = upcoming, now(), False
            screen.statement(f"Question {number} of {count}", problem)
            with contextlib.suppress(SolutionShown):
                for index, part in enumerate(problem.parts):
                    screen.part(problem, part, label(problem, index))
                    if index == 0 and number < count:
                        # Drawn while the student reads. It need not wait for these answers, whose traps rest.
                        upcoming = scheduler.next(history.standings(), now())
                    typed, marked, hinted = screen.ask(problem, part)
                    if marked:
                        attempt = Attempt(problem, part, typed, marked, asked, now(), hinted)
                        history.record(attempt)
                        attempts.append(attempt)
                    screen.show(feedback(problem, part, marked, working(part, problem)))
                    if not (missed or (marked and marked.verdict == "right")):
                        missed = True
                        screen.note_miss(problem, parts_left=part is not problem.parts[-1])
                if missed:
                    screen.offer_solution(problem, last=number == count)
            if missed:
                screen.pause()
    right = sum(attempt.right for attempt in attempts)
    screen.rule(f"Summary · {right} of {counted(len(attempts), 'part')} right")
    for block in summary(attempts, history.standings(), now()):
        screen.show(block)
