"""The seed of a quiz's folder. Two folders share one only if somebody chose it."""

import re

from examsmith.engine import secret_seed
from examsmith.notices import Notice

# 0.2.0's `init` wrote a random seed under this comment.
_UNCHOSEN = re.compile(r'keep this file from students\.\s*^seed = "[0-9a-f]{32}"', re.MULTILINE)


def folder_seed(written: str, recorded: str, quiz_text: str, notices: list[Notice]) -> str:
    """`written` is the quiz file's and `recorded` the folder's. Either may be empty."""
    # A seed drawn in place of the file's starts like it, so that a change to that line is still noticed.
    stem = f"{written[:12]}+"
    if recorded and (written in ("", recorded) or recorded.startswith(stem)):
        return recorded
    if not written:
        return secret_seed()
    if _UNCHOSEN.search(quiz_text):
        text = (
            "The `seed` that `init` wrote would give a retake the same numbers, so this folder has its own."
        )
        advice = "To use the file's, delete the comment above it and build into a new folder."
        notices.append(Notice("problem", text, advice))
        return stem + secret_seed()
    if not recorded:
        text = "The quiz file has a `seed`, so each folder built from it or a copy gets these same numbers."
        notices.append(Notice("problem", f"{text} For a retake, delete that line."))
    return written
