"""A notice's advice names an option as Python does, and a terminal's user types its flag."""

import contextlib
import re
from collections.abc import Iterator

import click
from msgspec.structs import replace

from examsmith.notices import Notice, Refused


def with_flags(notice: Notice) -> Notice:
    flags = {f"`{option.name}`": option.opts[0] for option in click.get_current_context().command.params}
    flags["`templates=False`"] = "--no-templates"
    return replace(
        notice, advice=re.sub(r"`[\w=]+`", lambda name: flags.get(name[0], name[0]), notice.advice)
    )


@contextlib.contextmanager
def refusing_with_flags() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(*map(with_flags, refusal.notices)) from refusal
