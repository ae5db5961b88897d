import pytest

from examsmith.model import Option, Part, TrapValue
from examsmith.model.solution import traps_explained
from examsmith.rendering import problems
from examsmith.rendering.documents.measuring import height
from examsmith.worksheets import write_worksheet


def part(**fields):
    return Part(**{"name": "x", "prompt": "", "exact": None, "accept": (), "traps": ()} | fields)


def test_options_that_share_a_mistake_share_its_sentence():
    options = tuple(Option(label, label, label.lower(), label == "C", None) for label in "ABCDE")
    causes = {"e": "guessing", "a": "guessing", "d": "haste", "b": "guessing"}
    traps = tuple(
        TrapValue("slip", value, "Slip", (), f"That choice comes from {cause}.", "Look again.")
        for value, cause in causes.items()
    )
    choice = part(kind="choice", value="c", shown="C", options=options, traps=traps)
    assert traps_explained([choice]).endswith(
        "\n- *Slip.* Options A, B and E come from guessing. Option D comes from haste. Look again."
    )


@pytest.mark.parametrize(
    ("value", "shown", "tex", "exact"),
    [
        (15.1, "15.1000", r"\frac{151}{10}", ""),
        ((15.1, 6.1), "(15.1000, 6.1000)", r"\left(\frac{151}{10}, \frac{61}{10}\right)", ""),
        (1 / 32, "0.0313", r"\frac{1}{32}", "1/32"),
        (-2 / 3, "-0.6667", r"-\frac{2}{3}", "−2/3"),
        (1.03**-9, "0.7664", rf"\frac{{{100**9}}}{{{103**9}}}", ""),
    ],
)
def test_the_exact_form_is_printed_only_where_the_decimal_is_rounded(value, shown, tex, exact):
    kind = "vector" if isinstance(value, tuple) else "number"
    assert problems.exact(part(kind=kind, value=value, shown=shown, exact_tex=tex)) == exact


def test_a_mocks_key_has_no_estimate_and_no_empty_columns(tmp_path):
    written = write_worksheet(tmp_path / "mock.md", blueprint="srm", count=5, seed="1")
    assert "5 questions. Choose one answer for each." in written.path.read_text("utf-8")
    key = written.key_path.read_text("utf-8")
    assert "| Part | Answer |\n" in key and "Estimated time" not in key


def test_a_printout_after_a_paragraph_is_measured_with_its_blank_lines():
    printout = "```\nCall:\n\n" + "a 1\n" * 20 + "\nDone\n```"
    apart = height("Output:", {}, 400) + height(printout, {}, 400)
    assert height(f"Output:\n\n{printout}", {}, 400) == pytest.approx(apart)
