"""A teacher's first folder, and the slips made in writing it. Each is named with its file."""

import pytest

import examsmith
from examsmith.engine import Catalogue, OwnData, Request, draw

FILES = {
    "topic.toml": """title = "Credibility"
area = "basics"
[asks]
blend = ["premium meaning"]
[traps.weights-swapped]
title = "Bühlmann's weights swapped"
mistake = "giving Z to the manual rate"
remedy = "Z goes with the risk's own mean."
[traps.no-blend]
title = "No blend"
mistake = "using one rate alone"
remedy = "Use both."
""",
    "settings.toml": '[[lines]]\ncover = "café"\n',
    "blend.py": """from typing import Literal
from examsmith import authoring as a
from . import _years

class Risk(a.Givens):
    claims: a.Numbers = a.given("Yearly claims")
    method: Literal["equal", "own"] = a.given("The weights")

class Blend:
    def __init__(self, g):
        self.mean = a.mean(g.claims)
        self.alone = a.Wrong("no-blend", 100)

    def swapped(self):
        return a.Wrong("weights-swapped", self.mean / 4 + 75)

def blend(g):
    return Blend(g)

def sample(draw, difficulty):
    return Risk(claims=draw.numbers(3, 200, 900), method="own")

FAMILY = a.Family(
    title="Blend", givens=Risk, sample=sample, settings="lines", forms=[_years.FORM],
    data=a.Data(givens=["claims"], names=["cover"], rows=(3, 3)),
)

@FAMILY.part(needs=["claims"])
def premium(g):
    return a.dollars(blend(g).mean * 3 / 4 + 25, blend(g).swapped(), blend(g).alone)

FAMILY.concept("meaning")
""",
    "blend.toml": """[meaning.rises]
text = "It rises."
right = true
[meaning.falls]
text = "It falls."
trap = "weights-swapped"
""",
    "blend.md.j2": """<% call statement() %><< setting.cover >> claims: << g.claims|listed >>.<% endcall %>
<% call part("premium") %>Premium?<% endcall %><% call part("meaning") %>Bühlmann's Z?<% endcall %>
<% call step("Blend", "premium", "meaning") %>It is << key.premium|cents >>.<% endcall %>
""",
    "_years.py": """from examsmith import authoring as a

class Years(a.Givens):
    paid: a.Numbers = a.given("Claims")
    lives: a.Numbers = a.given("Exposures")

def sample(draw, difficulty):
    return Years(paid=draw.numbers(3, 10, 90), lives=draw.numbers(3, 2, 9))

DATA = a.Data(givens=["paid", "lives"], names=["paid", "lives"], rows=(3, 3))
FORM = a.Form(givens=Years, sample=sample, asks={"hard": ["rate"]}, data=DATA)

@FORM.part
def rate(g):
    return a.number(a.total(g.paid) / a.total(g.lives), a.Wrong("total-for-average", a.total(g.paid)))
""",
    "_years.md.j2": """<% call statement() %><< g.paid|listed >> on << g.lives|listed >>.<% endcall %>
<% call part("rate") %>Rate?<% endcall %><% call step("Divide", "rate") %><< key.rate|dec >><% endcall %>
""",
    "facts.toml": 'title = "Facts"\n'
    + "".join(
        f'[{n}]\ntrue = {str(n < 5).lower()}\ntrap = "no-blend"\ntext = "{n} < 5, café."\nreason = "Count."\n'
        for n in range(1, 9)
    ),
}


@pytest.fixture
def course(tmp_path):
    (folder := tmp_path / "My Credibility").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def blend(course, **options):
    return draw(Request(Catalogue([course]).family("blend"), **options), "1")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("blend.py", "forms=", "form=", "line 23: .*Did you mean 'forms'"),
        ("blend.py", "def sample", "def drawn", "line 24: .*'sample' is not defined"),
        ("blend.py", "200, 900)", '200, 900, name="claim")', "line 21: .*Did you mean 'claims'"),
        ("blend.py", 'names=["cover"]', 'names=["covre"]', "data: .*Did you mean 'cover'"),
        ("blend.py", '"no-blend", 100', '100, "no-blend"', "line 30: .*id first"),
        ("blend.py", '"Yearly claims"', '"Yearly claims", must="very"', "line 5: .*Did you mean 'vary'"),
        ("blend.py", '"Yearly claims"', '"Yearly claims", size="method"', "line 5: .*unknown list 'method'"),
        ("blend.md.j2", "g.claims", "g.claim", "line 1: .*g has no attribute 'claim'"),
        ("blend.py", "needs=", "need=", "line 28: .*Did you mean 'needs'"),
        ("blend.py", 'needs=["claims"]', 'needs=["claim"]', "line 28: .*Did you mean 'claims'"),
        ("blend.py", 'needs=["claims"]', '"premium"', "line 28: .*name='premium'"),
        ("blend.py", 'needs=["claims"]', 'area="basic"', "premium: .*Did you mean 'basics'"),
        ("blend.py", 'givens=["claims"]', 'givens=["claim"]', "data: .*Did you mean 'claims'"),
        ("blend.py", '"no-blend"', '"no-blnd"', "premium .*no-blnd.*Did you mean 'no-blend'"),
        ("blend.py", "blend(g).alone)", "[blend(g).alone])", "line 30: .*each Wrong"),
        ("settings.toml", "[[lines]]", "[lines]", r"heading \[\[lines\]\]"),
        ("_years.py", '"hard"', '"Hard"', "Did you mean 'hard'"),
        ("topic.toml", '"basics"', '"basic"', "Did you mean 'basics'"),
        ("topic.toml", "blend = ", "blends = ", r"\[asks\]: .*Did you mean 'blend'"),
        ("topic.toml", 'remedy = "Use', 'remdy = "Use', r"\[traps.no-blend\]: .*remdy"),
        ("topic.toml", "traps.no-blend", "traps.No_Blend", "No_Blend.*lower-case"),
        ("facts.toml", "[3]", '[3]\narea = "basic"', "statement 3: .*Did you mean 'basics'"),
        ("blend.toml", "meaning.falls", "meanin.falls", "Did you mean 'meaning'"),
        ("blend.toml", "trap =", "trp =", r"\[meaning.falls\]: .*trp"),
        ("blend.toml", "trap =", "by =", r"\[meaning.falls\]: .*needs one"),
        ("blend.md.j2", "setting.cover", "setting.covr", "line 1: .*covr"),
        ("blend.md.j2", "It is <<", "<!-- A\nnote -->{# B\n#}<< g.clam >><<", "line 5: .*clam"),
        ("blend.md.j2", "g.claims|listed", "len(g.claims)", r"line 1: .*xs\|length"),
        ("blend.md.j2", "Premium?", r"\(k << n\)", r"line 2: .*write \\ll"),
        (
            "blend.md.j2",
            "g.claims|listed",
            "table(['a', 'b'], [[1], [2]])",
            "line 1: .*2 headings, but rows of 1",
        ),
        (
            "blend.md.j2",
            "g.claims|listed",
            "table(['a', 'b'], [[1, 2, 3]])",
            "line 1: .*2 headings, but rows of 3",
        ),
        ("blend.md.j2", 'part("premium")', 'part("premum")', "line 2: .*Did you mean 'premium'"),
    ],
)
def test_a_slip_is_refused_with_its_place(course, file, old, new, message):
    (course / file).write_text(FILES[file].replace(old, new), "utf-8")
    with pytest.raises(examsmith.InputError, match=f"{file}.*{message}"):
        blend(course)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Pay <!-- it is << key.premium >> -->now.", "Pay now."),
        ("Pay {# it is\n<< key.premium >> #}now.", "Pay now."),
        ("One.<!-- a #> b -->\n\nTwo.", "One.\n\nTwo."),
        ("One,\n  <!-- a line of its own -->\ntwo.", "One,\ntwo."),
        ("<# not <!-- #>One<# --> #>.", "One."),
        ("It has <% if exam %>two<% else %>three<% endif %>\nclasses.", "It has three classes."),
        ("<% for n in [1, 2] %><< n >>,<% endfor %>\n<< 3 >>", "1,2, 3"),
        ("Two claim<% if true %>s<% endif %>\n.", "Two claims."),
        ("<% if true %>\nOne,\n<% endif %>\ntwo.", "One,\ntwo."),
        ("<< table(['a', 'b'], [[1, 2], [3]]) >>", "| a | b |\n| :-- | --: |\n| 1 | 2 |\n| 3 |"),
    ],
)
def test_a_template_prints_what_its_author_meant(course, typed, printed):
    (course / "blend.md.j2").write_text(FILES["blend.md.j2"].replace("Premium?", typed), "utf-8")
    assert blend(course).parts[0].prompt == printed


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("x >= 0.8", True),
        ("x < cut", False),
        ("0.8 == x != 0.81", True),
        ("0.7 < x < 0.8", False),
        ("-x <= -0.8", True),
        ("x in [0.1, 0.8]", True),
        ("x not in (0.1, 0.8)", False),
        ("x > 0.79999", True),
        ("x is ge(0.8) and [x]|select('==', 0.8)|list", True),
        ("x == ratio(8, 10) and x < 1 and 'a' in 'ab' and g.method in {'own': 1}", True),
    ],
)
def test_a_fraction_is_compared_with_a_decimal_as_it_is_written(course, test, holds):
    typed = f"<% set x, cut = ratio(4, 5), 0.8 %><< 'yes' if {test} else 'no' >>"
    (course / "blend.md.j2").write_text(FILES["blend.md.j2"].replace("Premium?", typed), "utf-8")
    assert blend(course).parts[0].prompt == ("yes" if holds else "no")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_files_saved_on_windows_give_the_same_problems(course, encoding):
    def problems():
        return [examsmith.generate(name, families=course, seed=1) for name in ("blend", "facts")]

    clean = problems()
    for name, text in FILES.items():
        saved = encoding if name.endswith(".toml") else "utf-8-sig"
        (course / name).write_text(text, saved, newline="\r\n")
    assert problems() == clean


@pytest.mark.parametrize(("file", "encoding"), [("blend.md.j2", "cp1252"), ("blend.py", "utf-16")])
def test_code_in_another_encoding_is_named(course, file, encoding):
    (course / file).write_text(FILES[file], encoding)
    with pytest.raises(examsmith.InputError, match=f"{file}, line .*Save the file as UTF-8"):
        blend(course)


def test_what_is_left_out_is_named(course, caplog):
    (course / "blend.md.j2").rename(course / "blend.md.j2.txt")
    for folder in ("annuities", "_old"):
        (course / folder).mkdir()
        (course / folder / "more.toml").write_text(FILES["facts.toml"], "utf-8")
    assert [family.name for family in Catalogue([course]).from_folders] == ["facts"]
    folder, module = caplog.messages
    assert "annuities is left out: give it a topic.toml" in folder
    assert "blend.py is left out: it has no template blend.md.j2" in module


def test_traps_are_found_in_a_helper_class(course):
    assert {"no-blend", "weights-swapped"} <= set(Catalogue([course]).family("blend").traps)
    (course / "blend.toml").write_text(FILES["blend.toml"].replace("weights-swapped", "no-blend"))
    assert "weights-swapped" in Catalogue([course]).family("blend").traps


def test_data_go_to_the_form_that_takes_their_columns(course):
    drawn = blend(course, data=OwnData(["paid", "lives"], [[10, 1], [20, 2], [60, 3]]))
    assert drawn.parts[0].value == 15
    with pytest.raises(examsmith.InputError, match="columns, not 3"):
        blend(course, data=OwnData(["a", "b", "c"], [[1, 2, 3]] * 3))


def test_a_family_with_a_built_in_name_stays_in_its_own_topic(course):
    (course / "facts.toml").rename(course / "pca-concepts.toml")
    assert {family.topic for family in Catalogue([course]).select(["pca"])} == {"pca"}


def test_check_names_what_would_pass_unseen(run, course):
    computed = FILES["_years.py"].replace('"total-for-average"', '"TOTAL-FOR-AVERAGE".lower()')
    (course / "_years.py").write_text(computed, "utf-8")
    prose = FILES["blend.md.j2"].replace("<< setting.cover >>", "{{ setting.cover }}")
    (course / "blend.md.j2").write_text(f"{prose}\nRound to cents.\n", "utf-8")
    report = run("check", "blend", "--families", course, "--variants", 20, code=1).output
    assert "total-for-average is live, but not among" in report
    assert "blend.md.j2, line 5: this is outside every block" in report
    assert "a slip in the text: … {{ setting.cover }}" in report
