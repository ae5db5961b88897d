"""Finding the traps that a part names without running it, so that nobody has to list them again."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

# Methods that run without being named.
_IMPLIED = ("__init__", "__post_init__", "__call__", "derive")


def mentioned(function: Callable[..., Any], givens: type, folder: Path) -> Iterator[str]:
    """Each string written in the function, then in the functions under `folder` that it refers to."""
    reached = [function]
    scopes: list[Any] = [givens]
    names: dict[str, None] = {}
    for each in reached:
        codes = list(_nested(each.__code__))
        yield from (text for code in codes for text in _strings(code.co_consts))
        own = dict.fromkeys(name for code in codes for name in code.co_names)
        names |= own
        found = [each.__globals__.get(name) for name in own]
        found += [cell.cell_contents for cell in each.__closure__ or ()]
        # A helper object's methods are in its class.
        found += [type(value) for value in found if type(value).__module__ != "builtins"]
        new = [scope for scope in found if isinstance(scope, ModuleType | type) and scope not in scopes]
        found += [getattr(scope, name, None) for scope in [*scopes, *new] for name in own]
        # In `helper(g).wrongs()` the method is named before its class is met.
        found += [getattr(scope, name, None) for scope in new if isinstance(scope, type) for name in names]
        scopes += new
        found += [getattr(givens, "derive", None)]
        found += [vars(scope).get(name) for scope in found if isinstance(scope, type) for name in _IMPLIED]
        for other in map(_unwrapped, found):
            is_new = isinstance(other, FunctionType) and other not in reached
            if is_new and other.__code__.co_filename.startswith(str(folder)):
                reached.append(other)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _strings(constants: tuple[Any, ...]) -> Iterator[str]:
    for constant in constants:
        if isinstance(constant, str):
            yield constant
        elif isinstance(constant, tuple):
            yield from _strings(constant)


def _unwrapped(value: Any) -> Any:
    if isinstance(value, cached_property):
        return value.func
    if isinstance(value, MethodType):
        return value.__func__
    if isinstance(value, property):
        return value.fget
    return value if isinstance(value, FunctionType) else getattr(value, "__wrapped__", value)
