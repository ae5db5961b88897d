"""How the regressions take an instructor's table, whose last column is the response."""

from collections.abc import Callable, Mapping
from typing import Any

from examsmith import authoring as a


def table(givens: Callable[..., Mapping[str, Any]], least: int = 2, most: int = 7) -> a.Data:
    """For a form told in one of the `models` settings."""
    return a.Data(
        givens=givens, names="terms", rows=(15, 30), columns=(least, most), neutral={"cases": "cases"}
    )
