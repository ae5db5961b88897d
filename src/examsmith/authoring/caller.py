"""What a Form or a Family takes from the module that makes it, so that the module need not say it again."""

import inspect
from collections.abc import Callable, Collection
from pathlib import Path
from types import FrameType
from typing import Any, get_type_hints

from examsmith.authoring.givens import Givens


def _calling_frame() -> FrameType:
    """That of the module that is making a Form or a Family."""
    frame = inspect.currentframe()
    while frame and frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    assert frame
    return frame


def calling_file() -> Path:
    return Path(_calling_frame().f_code.co_filename).resolve()


def has_other_sample(samples: Collection[object]) -> bool:
    """Whether the calling module has a `sample` that is none of these."""
    sample = _calling_frame().f_globals.get("sample")
    return inspect.isfunction(sample) and sample not in samples


def own_sample() -> Callable[..., Givens]:
    sample: Any = _calling_frame().f_globals.get("sample")
    if not callable(sample):
        raise TypeError("define the function sample(draw, difficulty) above this line, or give sample=")
    return sample  # type: ignore[no-any-return]


def givens_of(sample: Callable[..., Any]) -> type[Givens]:
    module = _calling_frame().f_globals
    defined = [value for value in module.values() if getattr(value, "__module__", "") == module["__name__"]]
    for candidates in ([get_type_hints(sample).get("return")], defined):
        classes = {value for value in candidates if isinstance(value, type) and issubclass(value, Givens)}
        if len(classes - {Givens}) == 1:
            return classes.pop()
    raise TypeError("say which class sample returns: annotate it, or give givens=")
