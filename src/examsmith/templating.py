"""The one jinja2 set-up that every template shares."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from examsmith import templates

TEMPLATES = Path(templates.__file__).parent


def environment(folders: Sequence[Path], **options: Any) -> jinja2.Environment:
    """Templates from the first folder that has them, with delimiters that LaTeX does not use."""
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders),
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        **options,
    )
