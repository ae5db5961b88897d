"""Text of several lines, set side by side in a fixed-width font."""

import unicodedata

_TALL = {"(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎨⎩", "}": "⎫⎬⎭"}


def width(text: str) -> int:
    """The columns that the longest line takes."""
    return max(
        sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line if not unicodedata.combining(c))
        for line in text.split("\n")
    )


def beside(pieces: list[str]) -> str:
    """Pieces side by side, those of several lines centred on one another."""
    height = max((piece.count("\n") + 1 for piece in pieces), default=1)
    if height == 1:
        return "".join(pieces)
    lines = [""] * height
    for piece in pieces:
        column, wide = piece.split("\n"), width(piece)
        top = (height - len(column)) // 2
        for at in range(height):
            line = column[at - top] if 0 <= at - top < len(column) else ""
            lines[at] += line + " " * (wide - width(line))
    return "\n".join(lines)


def bracketed(opening: str, body: str, closing: str) -> str:
    """Between brackets as tall as the body."""
    height = body.count("\n") + 1
    if height == 1:
        return opening + body.strip() + closing
    left, right = (
        "\n".join([top, *[middle] * (height - 2), bottom])
        for top, middle, bottom in (list(_TALL.get(end) or [end] * 3) for end in (opening, closing))
    )
    return beside([left, " ", body, " ", right])
