"""Reading a user's file as bytes or text."""

import math
from pathlib import Path

from examsmith.errors import InputError

MOST_BYTES = 50_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        if path.stat().st_size > most:
            raise InputError(f"{path} is too large: the limit is {most / 1e6:g} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error


def decode(data: bytes, path: Path) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with no byte-order mark and with plain newlines."""
    from charset_normalizer import from_bytes

    # The first that fits, because the library's own ranking garbles UTF-8 that has symbols such as √ and −.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda found: _ENCODINGS.index(found.encoding), default=None)
    if match is None or "\0" in str(match):
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, most: int = MOST_BYTES) -> str:
    return decode(read_bytes(path, most), path)
