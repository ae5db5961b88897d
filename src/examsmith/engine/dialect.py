"""Where plain Jinja would misread what a family's author means."""

import operator
import re
from fractions import Fraction
from functools import reduce
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import Frame
from jinja2.ext import Extension

from examsmith.templating import Compiler

# Markdown's and Jinja's usual ones, which would be printed for students with their values filled in.
_OTHER_COMMENT = re.compile(r"<#.*?#>|(<!--.*?-->|(?<!\\)\{#.*?#\})", re.DOTALL)
# Jinja drops the line break after a tag, which here is all that parts two words.
_BETWEEN_WORDS = re.compile(r"(?<=\S)(?<!%>)(?:<% *end(?:if|for) *%>)+\n(?=\w|<<|\\\()")
_TESTS = {"eq": "eq", "ne": "ne", "lt": "lt", "lteq": "le", "gt": "gt", "gteq": "ge"}


class Dialect(Extension):
    def __init__(self, environment: jinja2.Environment) -> None:
        super().__init__(environment)
        environment.code_generator_class = _DecimalCompiler
        self.compared = _compared
        for test, name in _TESTS.items():
            same = [alias for alias, known in environment.tests.items() if known is getattr(operator, name)]
            environment.tests.update(dict.fromkeys(same, lambda a, b, test=test: _compared(a, test, b)))

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        """Every line keeps its number."""
        return _BETWEEN_WORDS.sub(r"\g<0> ", _OTHER_COMMENT.sub(_as_our_comment, source))


def _as_our_comment(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0]
    before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
    # After text, the plus keeps the line break that follows.
    return "<# " + "\n" * found[1].count("\n") + (" +#>" if before.strip() else " #>")


def _compared(left: Any, test: str, right: Any) -> Any:
    """4/5 is not less than 0.8, though it is less than the nearest float."""
    if test in ("in", "notin"):
        listed = isinstance(right, list | tuple)
        found = any(_compared(left, "eq", entry) for entry in right) if listed else left in right
        return found == (test == "in")
    if {type(left), type(right)} == {Fraction, float}:
        left, right = float(left), float(right)
    return getattr(operator, _TESTS[test])(left, right)


class _DecimalCompiler(Compiler):
    def visit_Compare(self, node: nodes.Compare, frame: Frame) -> None:
        sides = [node.expr, *(right.expr for right in node.ops)]
        if len(sides) == 2 and any(isinstance(s, nodes.Const) and type(s.value) in (int, str) for s in sides):
            super().visit_Compare(node, frame)
            return
        compared = nodes.ExtensionAttribute(Dialect.identifier, "compared")
        tests: list[nodes.Expr] = [
            nodes.Call(compared, [left, nodes.Const(right.op), right.expr], [], None, None)
            for left, right in zip(sides, node.ops, strict=False)
        ]
        self.visit(reduce(nodes.And, tests).set_environment(self.environment), frame)
