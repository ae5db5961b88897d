"""File names for each student that every operating system takes."""

import re
import unicodedata
from collections.abc import Iterable

from examsmith.model import Paper

WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_LONGEST = 60


def file_stems(papers: Iterable[Paper]) -> dict[str, str]:
    """Paper id to a stem such as 00456-Jose-Muller: ASCII, and unique even where case is ignored."""
    stems, taken = {}, set()
    for paper in papers:
        letters = unicodedata.normalize("NFKD", f"{paper.id} {paper.name}").encode("ascii", "ignore").decode()
        base = "-".join(re.findall(r"[A-Za-z0-9]+", letters.replace("'", "")))[:_LONGEST].rstrip("-")
        if not base or WINDOWS_DEVICE.fullmatch(base):
            base = f"paper-{base}".rstrip("-")
        stem, copy = base, 1
        while stem.lower() in taken:
            copy += 1
            stem = f"{base}_{copy}"
        taken.add(stem.lower())
        stems[paper.id] = stem
    return stems
