"""Each kind of fault, planted in the family that `new` writes."""

from pathlib import Path

import pytest

from examsmith.checking import formats

MODULE, TEMPLATE = Path("families/mine.py"), Path("families/mine.md.j2")
NO_ROOT = "[NO_ROOT]"
ERROR_PART = "a.dollars(g.sd / a.sqrt(g.n),"


@pytest.fixture
def check(run, monkeypatch):
    run("new", "mine")

    def edit_and_check(*edits, code=1, options=()):
        if edits:
            # It is the slowest rule, and no planted fault needs it.
            monkeypatch.setattr(formats, "typesetting", lambda surveys: ())
        for path, old, new in edits:
            text = path.read_text("utf-8")
            assert old in text
            path.write_text(text.replace(old, new), "utf-8")
        return run("check", "--families", "families", "--variants", 60, *options, code=code).output

    return edit_and_check


def test_the_starter_is_short_and_sound(check):
    assert sum(len(path.read_text("utf-8").splitlines()) for path in (MODULE, TEMPLATE)) < 90
    output = check(code=0, options=["-o", "report.html"])
    assert "mine: no faults" in output
    assert "no-root is live" in output
    assert Path("report.html").read_text("utf-8").count("<svg") == 4


@pytest.mark.parametrize(
    ("edits", "finding"),
    [
        ([(MODULE, "g.sd / g.n, f", "g.sd / (g.n % 5), f")], "mine.py, line 31: ZeroDivisionError"),
        ([(TEMPLATE, "g.mean|money", "g.maen|money")], "mine.md.j2, line 3: UndefinedError"),
        ([(TEMPLATE, "g.mean|money", "g.mean|")], "mine.md.j2, line 3: TemplateSyntaxError"),
        ([(TEMPLATE, 'part("upper"', 'part("uper"')], "Did you mean 'upper'?"),
        ([(TEMPLATE, '"error", "upper")', '"upper")')], "there is no step for the part error"),
        (
            [(MODULE, "draw.integer(3, 40)", "9"), (MODULE, "draw.integer(1500, 4000, step=50)", "900")],
            "(repeats)",
        ),
        (
            [(MODULE, "g.sd / g.n, f", "g.sd / a.sqrt(g.n) + 0.005, f")],
            "(trap collision) error: no-root is marked right",
        ),
        ([(MODULE, NO_ROOT, '[NO_ROOT, "wrong-tail"]')], "(dead trap) wrong-tail is never live"),
        ([(MODULE, "draw.integer(3, 40)", "9")], "(guessable) error: the key is 9.0 in 100%"),
        ([(MODULE, ERROR_PART, "a.proportion(g.sd / a.sqrt(g.n),")], "(impossible option) error: the key"),
        ([(TEMPLATE, r"\times", r"\tmies")], "(format) mine.md.j2, line 21"),
        ([(MODULE, ERROR_PART, "a.dollars(0.1 * g.sd * a.sqrt(2),")], "which is not exact"),
        ([(MODULE, ERROR_PART, "a.dollars(a.Fraction(g.n ** 0.3),")], "which is not exact"),
        ([(TEMPLATE, r"\(z = 1.96\)", r"z \approx 1.96")], "raw LaTeX reaches the reader"),
        ([(TEMPLATE, "g.sd ** 2", "g.sd * 0.1 * 3")], "(wording)"),
        ([(MODULE, "draw.integer(3, 40)", '__import__("random").randint(3, 4000)')], "(unrepeatable)"),
        (
            [(MODULE, NO_ROOT, NO_ROOT + ', asks=dict.fromkeys(["easy", "medium", "hard"], ["error"])')],
            "(parts)",
        ),
    ],
)
def test_a_fault_is_found(check, edits, finding):
    output = check(*edits)
    assert finding in output
    assert "examsmith show --families" in output


def test_a_choice_that_can_be_guessed_is_found(check):
    part = '@FAMILY.part\ndef wide(g):\n    return a.choice(["no", "yes"][g.sd > 60], ["yes", "no"])\n'
    prose = "".join(
        f"<% call {call} %>{text}<% endcall %>"
        for call, text in [
            ('part("wide")', "Is it over $6?"),
            ('option("wide", "yes")', "Yes"),
            ('option("wide", "no")', "No"),
            ('step("Compare", "wide")', "Compare it."),
        ]
    )
    output = check(
        (MODULE, "@FAMILY.part\ndef error", part + "@FAMILY.part\ndef error"),
        (TEMPLATE, "<% call conclusion", prose + "<% call conclusion"),
    )
    assert "(guessable) wide: the key is yes" in output


def test_the_seed_of_a_crash_reproduces_it(check, run):
    output = check((MODULE, "g.sd / g.n, f", "g.sd / (g.n % 5), f"))
    picks = output.split("examsmith show ")[1].splitlines()[0].split()[-5:]
    assert "ZeroDivisionError" in run("show", "--families", "families", *picks, code=2).output


def test_a_module_that_does_not_load_is_named_with_its_line(check):
    assert "mine.py, line 15: SyntaxError" in check((MODULE, "def sample(", "def sample(("), code=2)


def test_a_module_that_does_not_load_replaces_the_last_report(check):
    check(code=0, options=["-o", "report.html"])
    check((MODULE, "def sample(", "def sample(("), code=2, options=["-o", "report.html"])
    report = Path("report.html").read_text("utf-8")
    assert "SyntaxError" in report and "no faults" not in report


@pytest.mark.parametrize(
    ("edit", "finding"),
    [
        ((TEMPLATE, r"\times", r"\tmies"), "Unknown command"),
        ((TEMPLATE, r"\(z = 1.96\)", "$z = 1.96$"), "$ is money"),
        ((TEMPLATE, r"\(z = 1.96\)", r"\(z = 1.96"), "a formula is not closed"),
        ((TEMPLATE, "<< g.n >> << setting", "{{ g.n }} << setting"), "write << value >>"),
        ((TEMPLATE, "<< setting >>", "{{ setting }}"), "write << value >>"),
        ((TEMPLATE, "Go 1.96 standard", "Go << g.z >> standard"), "'n is ' ~ g.n|num"),
        ((MODULE, 'a.Fraction("1.96")', "1.96"), "which is not exact"),
        ((TEMPLATE, "sample mean?", "sample mean, << key.error|dec >>?"), "answer in its question"),
        ((MODULE, "root**2", "a.Fraction(root) ^ 2"), "Write a power as x ** 2"),
        ((MODULE, "error(g).value", "error(g)"), "part(g).value"),
        ((MODULE, "integer(3, 40)", "integer(40, 3)"), "a range that ends below its start"),
        ((MODULE, "return Givens(", "Givens("), "Does `sample` end with `return`?"),
        ((TEMPLATE, "g.mean|money", "g.sd + g.mean|money"), "write (a + b)|money"),
        ((MODULE, "return " + ERROR_PART, ERROR_PART), "end with `return`?"),
        (
            (MODULE, "g.mean + Z * g.sd / g.n)", "error(g))"),
            "line 38: TypeError: the value of no-root",
        ),
        ((TEMPLATE, "g.sd ** 2", "g.sd * ratio(100, 103) ** 9"), "a fraction is too long to read"),
        ((TEMPLATE, r"\sqrt{<< g.n >>}", "v^<< g.n >>"), "needs braces"),
        ((TEMPLATE, r"\sqrt{<< g.n >>}", "v^-1"), "needs braces"),
        ((TEMPLATE, "Go 1.96", r"Go \\(\frac{49}{25}\\)"), "double it"),
        ((TEMPLATE, "Go 1.96", r"Go \\(2 \times 0.98\\)"), "double it"),
        ((TEMPLATE, "g.mean|money", "2 * g.mean|money"), "line 3: a filter takes only the last factor"),
    ],
)
def test_one_slip_is_one_fault(check, edit, finding):
    output = check(edit)
    assert "mine: 1 fault" in output and finding in output


def test_what_only_looks_like_a_slip_passes(check):
    sound = r"site_12 or 10^12, \(x^{12} + x^2\), \(\text{site\_12}\), 1/12345678, << 2 * g.sd|rounded >>,"
    assert "no faults" in check((TEMPLATE, "A random sample", sound), code=0)


def test_a_concept_is_reported_until_it_is_asked_and_its_wording_varies(check):
    concept = Path("families/mine.toml")
    concept.write_text('[why.yes]\ntext = "Yes"\nright = true\n[why.no]\ntext = "No"\n')
    assert "mine.toml: why is never asked" in check((TEMPLATE, "random", "simple"))
    blocks = '<% call part("why") %>Is it?<% endcall %><% call step("Think", "why") %>It is.<% endcall %>'
    assert "give it a list of texts" in check((TEMPLATE, "<% call conclusion", blocks + "<% call conclusion"))
    assert "no faults" in check((concept, '"Yes"', '["Yes", "It is"]'), code=0)
    assert "[why.no]: its text is empty" in check((concept, '"No"', '" "'))


def test_math_in_a_double_quoted_toml_string_is_explained(check):
    Path("families/topic.toml").write_text(r'title = "About \(x\)"')
    assert "single quotes" in check(code=2)


def test_an_author_is_told_to_draw_from_wider_ranges(check):
    output = check((MODULE, "draw.integer(3, 40)", "9"), (MODULE, "draw.integer(1500, 4000, step=50)", "900"))
    assert "wider ranges" in output and "Ask for fewer" not in output


def test_a_key_that_is_often_at_its_bound_is_guessed(check):
    output = check((MODULE, ERROR_PART, "a.dollars(g.sd / a.sqrt(g.n) * (g.mean % 150 == 0),"))
    assert "FAULT (guessable) error: from the look of five options" in output
