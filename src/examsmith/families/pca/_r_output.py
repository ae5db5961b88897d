"""A table of numbers laid out as R prints a matrix to four significant digits, in under 80 columns."""

from collections.abc import Collection, Mapping, Sequence

DIGITS = 4
WIDTH = 80


def format_column(values: Sequence[float]) -> list[str]:
    """A column takes the decimals of its neediest entry, and turns scientific if that is narrower."""
    pieces = [f"{value:.{DIGITS - 1}e}".split("e") for value in values]
    sizes = [(max(len(digits.replace(".", "").rstrip("0")), 1), int(power)) for digits, power in pieces]
    decimals = max(max(needed - power - 1, 0) for needed, power in sizes)
    fixed = [f"{value:.{decimals}f}" for value in values]
    scientific = [f"{value:.{max(needed for needed, _ in sizes) - 1}e}" for value in values]
    return min(fixed, scientific, key=lambda texts: max(map(len, texts)))


def print_matrix(
    rows: Sequence[str], columns: Mapping[str, Sequence[float]], blanks: Collection[tuple[int, int]] = ()
) -> str:
    """Each (row, column) in `blanks`, counted from 0, is a line to fill in."""
    margin = max(map(len, rows))
    labels = [label.ljust(margin) for label in ("", *rows)]
    blocks = [labels]
    for place, (name, values) in enumerate(columns.items()):
        texts = format_column(values)
        width = max(map(len, (name, *texts)))
        cells = [name, *("_" * width if (row, place) in blanks else text for row, text in enumerate(texts))]
        if len(blocks[-1][0]) + 1 + width >= WIDTH:
            blocks.append(labels)
        blocks[-1] = [f"{line} {cell:>{width}}" for line, cell in zip(blocks[-1], cells, strict=True)]
    return "\n".join(line for block in blocks for line in block)
