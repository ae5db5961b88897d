"""Reading a typed answer and giving its verdict. The drill page's script keeps to the same rules."""

from examsmith.marking.reading import Reading, read_number, read_vector
from examsmith.marking.verdicts import Mark, Verdict, mark

__all__ = ["Mark", "Reading", "Verdict", "mark", "read_number", "read_vector"]
