"""Exam-practice problems that know the wrong answers their traps produce."""

__version__ = "0.1.0"
