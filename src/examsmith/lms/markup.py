"""The XML templates, and keeping users' text inside them as text."""

import re
from functools import cache

import jinja2

from examsmith.lms.intervals import digits
from examsmith.templating import TEMPLATES, environment

# XML 1.0 has no way to write these, not even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_TITLE = 150


def xml_bytes(text: str) -> bytes:
    return _FORBIDDEN.sub(" ", text).encode("utf-8")


def short(text: str, limit: int = _LONGEST_TITLE) -> str:
    """One line that leaves room for more in the 255 characters that both platforms give a name."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def _cdata(text: str) -> str:
    return "<![CDATA[" + text.replace("]]>", "]]]]><![CDATA[>") + "]]>"


@cache
def _environment() -> jinja2.Environment:
    templates = environment([TEMPLATES / "lms"], autoescape=True)
    templates.filters.update(cdata=_cdata, digits=lambda number: digits(round(number, 7)))
    return templates


def template(name: str) -> jinja2.Template:
    """A template that escapes every value for XML."""
    return _environment().get_template(f"{name}.xml.j2")
