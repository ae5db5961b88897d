"""Grading a class against a quiz's record. It draws no problem, so it needs no family."""

from examsmith.grading.classwork import Attempt, Results
from examsmith.grading.job import grade

__all__ = ["Attempt", "Results", "grade"]
