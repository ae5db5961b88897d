"""Finding markup that an author meant to be typeset, and that would be printed as typed."""

import re

from examsmith.errors import InputError, quoted
from examsmith.rendering.prose import parsing, to_html
from examsmith.rendering.prose.writer import NO_IMAGES, Images

_TAGS = (
    "a|b|i|u|s|p|em|strong|br|hr|su[bp]|div|span|img|[uo]l|li|table|t[rdh]|h[1-6]|code|pre|center|font|small"
)
_FORMULAS = r"Put a formula between \( and \), or \[ and \]"
# Between the signs is one word with a letter in it, or something that only mathematics has.
_DOLLAR_MATH = (
    r"\$\$.+?\$\$|(?<![\w$])\$(?=[^\s$,.;:)])"
    r"(?:(?=[^\s$]*?[^\W\d])[^\s$]++|(?=[^$]*?[\\^_=+<>])[^$]++)(?<=[^\s(])\$(?![\w$])"
)
_RAW = {
    r"\\[(\[]|\\[)\]]": r"A formula needs both its ends, \( and \) or \[ and \], in one paragraph",
    _DOLLAR_MATH: f"A dollar sign is always money. {_FORMULAS}",
    r"\\[A-Za-z]+(?:\{[^{}]*\})?|\w[\^_]\{[^{}]*\}": f"LaTeX works only in a formula. {_FORMULAS}",
    rf"(?i)</?(?:{_TAGS})(?:\s+[\w-]+=[^<>]*)?\s*/?>|<!--": "HTML is not read. Use Markdown",
    r"!\[[^\]]*\]\([^)]*\)": "A picture must be a PNG or JPEG file in the quiz's folder",
    r"\[[^\]]+\]\((?:\w+://|www\.|mailto:)[^)]*\)": "Paper has no links. Write the address itself",
    r"\|\s*:?-{2,}:?\s*\|": "A table needs as many cells in this line as in its heading",
    r"\[\^\w+\]|~~\S.*?~~": "Footnotes and struck-out text are not read",
}
# Code, and characters that a backslash asks for as they are.
_MEANT_AS_TYPED = re.compile(r"(`+).+?\1|\\[^\w\s()\[\]]|\\_", re.DOTALL)


def refuse_raw_markup(markdown: str, images: Images = NO_IMAGES) -> None:
    """Raise InputError, quoting the markup and saying what to write. A faulty formula is refused too."""
    outline, lifted = parsing.lift(markdown)

    def restored(gap: re.Match[str]) -> str:
        text = lifted[int(gap[2])]
        unknown = gap[1] == parsing.FIGURE and parsing.figure_reference(text)[0] not in images
        return text if gap[1] == parsing.NUMBER or unknown else " "

    for node in parsing.parse(outline).walk():
        if node.type == "inline":
            text = parsing.GAP.sub(restored, _MEANT_AS_TYPED.sub(" ", node.content))
            for pattern, remedy in _RAW.items():
                if found := re.search(pattern, parsing.one_line(text)):
                    raise InputError(
                        f"{quoted(found[0])} would not be typeset. {remedy}. "
                        "To print it as it is, put it in `backticks`."
                    )
    to_html(markdown)
