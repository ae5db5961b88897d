"""Opening the JSON that this or another release has stored."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from examsmith.errors import InputError
from examsmith.files.reading import read_bytes

_MOST_BYTES = 2_000_000_000


class _Stamp(msgspec.Struct):
    format: int


@contextlib.contextmanager
def stored_json(path: Path, newest: int, if_damaged: str = "") -> Iterator[bytes]:
    """The file's bytes, to decode within. A later release's is not damaged, and must not be deleted."""
    data = read_bytes(path, _MOST_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        if (found := msgspec.json.decode(data, type=_Stamp).format) not in range(1, newest + 1):
            raise InputError(
                f"{path} has format {found} (at `$.format`), and this release reads up to format {newest}. "
                "Upgrade examsmith."
            )
        yield data
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}. {if_damaged}".strip()) from error
