"""Graded quizzes, made quickly: no feedback is typeset."""

from pathlib import Path

import msgspec
from support.grading import save
from support.quizzes import write

from examsmith.grading import assess
from examsmith.grading.summary import summary_json
from examsmith.quiz.build import build_quiz
from examsmith.quiz.options import BuildOptions

CLASS = "id,name,section\n007,Ada Moss,A\n012,Bo Lind,A\n345,Cy Nash,B\n"
MATRIX = '[[problem]]\nfamily = "confusion-matrix"\nid = "cm"\nparts = ["sensitivity"]\ntrap = "transposed"\n'
COST = '[[problem]]\nfamily = "error-cost"\nid = "cost"\nparts = ["cost_a"]\ntrap = "cost-swap"\n'


def quiz(folder, falls, problems=MATRIX + COST, roster=CLASS, title=None, output=None, **options):
    """`falls` has, by paper, each TRAP or TRAP:PART that a student who sat it fell for. All else is right."""
    source = write("quiz.toml", f'title = "{title or folder}"\nseed = "{title or folder}"\n', problems)
    who = {"roster": Path(write("roster.csv", roster))} if roster else {}
    record = build_quiz(source, folder, BuildOptions(formats=["moodle"], **who, **options)).record

    def typed(part, traps):
        chosen = (trap for trap in part.traps if {trap.id, f"{trap.id}:{part.name}"} & set(traps))
        return next((str(trap.value) for trap in chosen), part.shown)

    columns = [f"{problem.id}.{part.name}" for problem in record.papers[0].problems for part in problem.parts]
    rows = [
        [paper.id, paper.name, *(typed(part, falls[paper.id].split()) for part in paper.parts)]
        for paper in record.papers
        if paper.id in falls
    ]
    results = assess(folder, save([["id", "name", *columns], *rows], f"{folder}.csv"), output)
    results.output.mkdir()
    (results.output / "results.json").write_bytes(summary_json(results))
    (results.output / "answers.json").write_bytes(msgspec.json.encode(results.kept))
    return record


def counts(students):
    """From the JSON: by student, each trap that they fell for, with how often they met it and fell."""
    return {s["id"]: {t["id"]: (t["met"], t["fell"]) for t in s["traps"] if t["fell"]} for s in students}
