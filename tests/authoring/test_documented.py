"""An author can do whatever a built-in family does, from the docs alone."""

import ast
import re
from pathlib import Path

from jinja2 import nodes

from examsmith import templating
from examsmith.authoring.text import FILTERS
from examsmith.authoring.topics import BUILT_IN

DOCS = Path(__file__).resolve().parents[2] / "docs"
API = re.compile(r"(a|a\.r|draw|FAMILY|FORM)\.\w+")


def documented_words():
    text = "".join((DOCS / page).read_text("utf-8") for page in ("authoring.md", "figures.md"))
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))))


def test_every_name_and_keyword_that_a_built_in_module_uses_is_documented():
    used = set()
    for file in BUILT_IN.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and API.fullmatch(ast.unparse(node)):
                used.add(node.attr)
            elif isinstance(node, ast.Call) and API.fullmatch(ast.unparse(node.func)):
                used.update(keyword.arg for keyword in node.keywords if keyword.arg)
    assert {"given", "must", "insist"} <= used
    assert used - documented_words() == set()


def test_every_filter_and_block_that_a_built_in_template_uses_is_documented():
    used = set()
    for file in BUILT_IN.rglob("*.j2"):
        tree = templating.environment([]).parse(file.read_text("utf-8"))
        used.update(node.name for node in tree.find_all(nodes.Filter) if node.name in FILTERS)
        called = {call.node.name for call in tree.find_all(nodes.Call) if isinstance(call.node, nodes.Name)}
        own = {
            node.name
            for node in tree.find_all((nodes.Macro, nodes.Name))
            if getattr(node, "ctx", "") != "load"
        }
        imported = {name for node in tree.find_all(nodes.FromImport) for name in node.names}
        used |= called - own - imported - {"caller", "range", "dict", "namespace"}
    assert {"dec", "step"} <= used
    assert used - documented_words() == set()
