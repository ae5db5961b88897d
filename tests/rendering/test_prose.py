import io
import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt
from rich.console import Console
from support import sample_papers as samples

import examsmith.notebook  # noqa: F401
from examsmith.rendering.problems import problem_markdown
from examsmith.rendering.prose import escape_markdown, to_html, to_latex, to_markdown, to_text
from examsmith.rendering.terminal import print_problem

PUNCTUATED = st.text("ab1 .)(\\[]!*_`#$&<>|~-+=;:{}^@é", min_size=1, max_size=20)


@given(PUNCTUATED)
def test_escaped_text_shows_as_typed(text):
    assert to_text(escape_markdown(text)) == " ".join(text.split())


def test_html_links_and_foreign_images_stay_text():
    typed = "<script>x</script> [a](b) ![c](d.png) <https://example.org>"
    page = html.fromstring(to_html(typed))
    assert (page.tag, len(page), page.text) == ("p", 0, typed)


def test_variants_of_one_shape_keep_their_own_numbers_and_formulas():
    assert to_text(r"3. Pay $1,200.50 for \(x_1\).") == "3. Pay $1,200.50 for x₁."
    assert to_text(r"3. Pay $7 for \(y^2\).") == "3. Pay $7 for y²."


def test_formulas_in_code_are_left_as_typed():
    assert (
        to_html("`\\(a<b\\)`\n\n    \\[1\\]")
        == "<p><code>\\(a&lt;b\\)</code></p>\n<pre><code>\\[1\\]</code></pre>"
    )


def test_bars_in_a_formula_do_not_split_a_cell():
    table = html.fromstring(to_html("| \\(|x|\\) | b |\n|--|--:|\n| 1 | 2 |"))
    assert [(cell.text_content(), cell.get("style")) for cell in table.iter("th")] == [
        ("|x|", "text-align:left"),
        ("b", "text-align:right"),
    ]


def test_platforms_get_tex_and_their_own_image_addresses():
    page = to_html(
        r"\(a<b\) ![x](figure:scree)", samples.FIGURES, math="tex", image=lambda name, _: f"{name}.png"
    )
    assert r"\(a&lt;b\)" in page
    assert 'src="scree.png" alt="Scree plot &lt;1&gt; &amp; more"' in page


def test_latex_spells_unicode():
    assert (
        to_latex("−λ ≥ 2² ễ")
        == r"\ensuremath{-}\ensuremath{\lambda} \ensuremath{\geq} 2\ensuremath{{}^{2}} \~{\^{e}}"
    )


@pytest.mark.parametrize(
    ("prose", "markdown"),
    [
        (r"$5 or \(x\)", r"<span>\$</span>5 or $x$"),
        (r"\(\$3{,}900\)", r"<span>\$</span>3,900"),
        (r"\(\{a\,b\}\)", r"$\lbrace a\ b\rbrace$"),
        (r"\(\hat{x}_1 + x^*<y_{2}\)", r"$\hat{x} _ 1 + x^\ast < y_{2}$"),
        (r"\(\operatorname{Var} X\)", r"$\mathrm{Var} X$"),
        (r"class-\(k\)", "class-<span>$k$</span>"),
        (
            r"- \[\begin{matrix}1\\ - 2\end{matrix}\]",
            "- $$\n  \\begin{matrix}1\\\\\n  {}- 2\\end{matrix}\n  $$",
        ),
    ],
)
def test_markdown_avoids_what_github_would_misread(prose, markdown):
    assert to_markdown(prose) == markdown


def _nodes(tree, kind):
    if isinstance(tree, dict) and tree.get("t") == kind:
        yield tree["c"]
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _nodes(child, kind)


def test_pandoc_tells_money_from_math(program):
    markdown = to_markdown(r"From $5 to $6, \(x\)2 and \(\$7 + y\). (a) is @home.")
    done = subprocess.run(
        [program("pandoc"), "-t", "json"], input=markdown.encode(), capture_output=True, check=True
    )
    tree = json.loads(done.stdout)
    assert [tex for _, tex in _nodes(tree, "Math")] == ["x", "＄7 + y"]
    assert "".join(_nodes(tree, "Str")) == "From$5to$6,2and.(a)is@home."


@pytest.mark.parametrize("key", [False, True])
def test_the_terminal_shows_no_markup(key):
    screen = io.StringIO()
    statement = "[bold]Hi[/bold] \x1b[2J\n\n- \\(\\frac{1}{2}\\)\n\n"
    statement += "| a | b |\n|-|-|\n| 1 | 2 |\n\n![x](figure:biplot)"
    print_problem(samples.problem(statement=statement), key=key, console=Console(file=screen, width=60))
    shown = screen.getvalue()
    assert "[bold]Hi[/bold] [2J\n\n• 1/2\n" in shown
    assert "│ 1 │ 2 │" in shown
    assert "[Figure: Biplot]" in shown
    assert ("0.8317 (exactly 84/101)" in shown) == key


def test_a_notebook_folds_the_solution_away():
    question, _, folded = samples.problem()._repr_html_().partition("<details>")
    assert "<svg" in question
    assert [secret for secret in samples.SECRETS if secret in question] == []
    assert "Worked secret" in folded


def test_one_problem_as_markdown():
    assert "Worked secret" in problem_markdown(samples.problem())
    assert "Worked secret" not in problem_markdown(samples.problem(), key=False)


@pytest.mark.parametrize(
    "before", ["- one\n- two", "> quoted", "| a |\n|---|\n| 1 |", "```\ncode\n\n**not bold**\n```", "*open"]
)
def test_a_solution_written_in_steps_reads_as_the_whole_does(before):
    text = f"{before}\n\n**Step 2.** Then*\n\n**Step 3.** Last."
    expected = MarkdownIt("commonmark").enable("table").render(text)

    def outline(markup):
        tree = html.fragment_fromstring(markup, create_parent=True)
        return [
            (e.tag, e.text_content().split()) for e in tree.iter("strong", "em", "li", "blockquote", "pre")
        ]

    assert outline(to_html(text)) == outline(expected)


@given(st.lists(st.text("ab1 .*_`&<>|-", max_size=12), min_size=1, max_size=4))
def test_traps_written_one_by_one_read_as_the_whole_list_does(endings):
    text = "**Traps.**\n\n" + "\n".join(f"- *Trap {n}.* {ending}" for n, ending in enumerate(endings))
    expected = MarkdownIt("commonmark", {"html": False}).render(text)

    def outline(markup):
        tree = html.fragment_fromstring(markup, create_parent=True)
        return [(e.tag, e.text_content().split()) for e in tree.iter("strong", "em", "ul", "li", "code")]

    assert outline(to_html(text)) == outline(expected)
