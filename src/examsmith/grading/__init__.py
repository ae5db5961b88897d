"""Grading a class against a quiz's record. It draws no problem, so it needs no family."""

from examsmith.grading.assessment import assess
from examsmith.grading.classwork import Results
from examsmith.grading.job import grade
from examsmith.grading.overriding import set_dropped, set_override
from examsmith.grading.review import Query, query, remarked, review_queue
from examsmith.grading.summary import Summary, read_summary
from examsmith.quiz.kept import Attempt, Earlier

__all__ = [
    "Attempt",
    "Earlier",
    "Query",
    "Results",
    "Summary",
    "assess",
    "grade",
    "query",
    "read_summary",
    "remarked",
    "review_queue",
    "set_dropped",
    "set_override",
]
