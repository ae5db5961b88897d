"""Slips in a family's prose, and text that its template has in the wrong place."""

import re
from collections.abc import Iterator

from jinja2 import TemplateSyntaxError, nodes

from examsmith import templating
from examsmith.authoring import Family
from examsmith.authoring.concepts import concept_file, concepts_in
from examsmith.authoring.text import FILTERS
from examsmith.checking.survey import WHOLE, Finding, Survey, prose
from examsmith.engine.dialect import Dialect

# These give text to the block around them.
_INLINE = ("story", "by_heart", "figure", "table")
_SLIPS = {
    "a value is printed raw: give it a filter such as |dec": (
        r"\bNone\b(?! of)|Fraction\(|\bnan\b|\d\.\d*(?:0{9}|9{9})\d|\d\.\d{14}"
    ),
    "a fraction is too long to read: round it with |dec or |cents": r"\d{7}(?:/|\}\{)\d{7}",
    "a power or subscript of several characters needs braces, as in v^{16}": (
        r"(?<!\\)[\^_](?:\d\d|-\d)(?=(?:(?!\\[(\[]).)*?\\[)\]])"
    ),
    r"a backslash in a quoted string was read as an escape: double it, as in \\frac": (
        r"[\a\x08\f\v]|\t(?:imes|heta|au|ext|ilde|frac)\b|\r(?:ho|ight)\b"
    ),
    "a count of 1 takes the singular": r"\b1 (?:are|have)\b",
    "two signs meet: use |paren or |signed": r"[-+] -\d",
    "a tag is printed as it stands: write << value >> and <% block %>, or in quotes, 'n is ' ~ g.n|num": (
        r"<%|%>|<< *[\w(][^<>\n]*>>|\{\{ +\w[^{}\n]* \}\}"
        r"|\{\{ *(?:g|key|setting)\.\w|\{% *(?:end)?(?:if|for)\b"
    ),
    r"$ is money: write math between \( and \)": r"(?<![\w`])\$\$?[A-Za-z\\][^$\n]*(?<!\s)\$(?!\w)",
    r"a formula is not closed with \)": r"(?<!\\)\\\((?!(?:(?!\\\().)*?\\\))",
}
_ANY_SLIP = re.compile("|".join(f"({pattern})" for pattern in _SLIPS.values()), re.DOTALL)


def slips(survey: Survey) -> Iterator[Finding]:
    for sample in survey.samples:
        for slip in (slip for text in prose(sample.whole) for slip in _ANY_SLIP.finditer(text)):
            advice = list(_SLIPS)[slip.groups().index(slip[0])]
            around = " ".join(slip.string[max(0, slip.start() - 30) : slip.end() + 20].split())
            message = f"a slip in the text: … {around} … ({advice})"
            yield Finding("wording", message, sample.picks(WHOLE), cause=advice)


def misplaced_text(family: Family) -> Iterator[Finding]:
    files = dict.fromkeys(form.source.parent / form.template for form in family.forms)
    for file in (file for file in files if file.is_file()):
        try:
            tree = templating.environment([], extensions=[Dialect]).parse(file.read_text("utf-8-sig"))
        except (TemplateSyntaxError, UnicodeDecodeError):
            # Drawing a variant reports it.
            continue
        for lines, message in (
            (_stray_lines, "this is outside every block, so it is never shown"),
            (_given_away, "this prints the part's answer in its question"),
            (_repeated_text, "a filter takes only the last factor: write (a * b)|money"),
        ):
            yield from (Finding("wording", f"{file}, line {line}: {message}", "") for line in lines(tree))


def unasked_concepts(family: Family) -> Iterator[Finding]:
    for file in dict.fromkeys(concept_file(form.source) for form in family.forms):
        for name in (name for name in concepts_in(file) if name not in family.every_part):
            message = f'{file}: {name} is never asked: give it a part("{name}") and a step in the template'
            yield Finding("parts", message, "")


def _repeated_text(tree: nodes.Template) -> Iterator[int]:
    """Lines such as `n * x|money`, which print the text of x n times."""
    for product in tree.find_all(nodes.Mul):
        if isinstance(product.right, nodes.Filter) and product.right.name in FILTERS.keys() - {"rounded"}:
            yield product.lineno


def _given_away(tree: nodes.Template) -> Iterator[int]:
    """Lines of a part's prompt that print `key.PART`, with or without filters."""
    for block in tree.find_all(nodes.CallBlock):
        match block.call:
            case nodes.Call(node=nodes.Name(name="part"), args=[nodes.Const(value=part), *_]):
                key = nodes.Getattr(nodes.Name("key", "load"), part, "load")
                for printed in (node for output in block.find_all(nodes.Output) for node in output.nodes):
                    while isinstance(printed, nodes.Filter) and printed.node:
                        printed = printed.node
                    if printed == key:
                        yield printed.lineno


def _stray_lines(parent: nodes.Node) -> Iterator[int]:
    for node in parent.iter_child_nodes():
        call = node.call if isinstance(node, nodes.CallBlock) else node
        if isinstance(node, nodes.TemplateData) and node.data.strip():
            yield node.lineno + node.data.removesuffix(node.data.lstrip()).count("\n")
        elif isinstance(call, nodes.Call) and getattr(call.node, "name", "") in _INLINE:
            yield node.lineno
        elif isinstance(node, nodes.Output | nodes.If | nodes.For | nodes.With):
            yield from _stray_lines(node)
