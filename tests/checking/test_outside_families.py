import json
from pathlib import Path


def names(result):
    return [family["name"] for family in json.loads(result.stdout)]


def test_the_working_directory_is_never_scanned(run):
    run("new", "mine", "-o", ".")
    assert "mine" not in names(run("list", "--format", "json"))
    assert "mine" in names(run("list", "--families", ".", "--format", "json"))


def test_a_script_with_no_template_is_not_run(run):
    run("new", "mine")
    Path("families/notes.py").write_text("raise SystemExit(9)")
    assert "No square root" in run("traps", "no-root", "--families", "families").stdout


def test_a_worksheet_that_names_nothing_opens_with_the_users_own_families(run):
    run("new", "mine")
    run("worksheet", "--families", "families", "-n", 1, "-o", "sheet.md")
    assert "standard error" in Path("sheet.md").read_text("utf-8")


def test_an_entry_point_adds_a_family(run, tmp_path, monkeypatch):
    run("new", "plugged-in", "-o", "site")
    metadata = tmp_path / "site" / "course-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: course\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[examsmith.families]\nplugged-in = plugged_in:FAMILY\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert "standard error" in run("show", "plugged-in").stdout


def test_new_overwrites_nothing(run):
    run("new", "mine")
    Path("families/mine.py").write_text("# my work")
    assert "exists already" in run("new", "mine", code=2).stderr
    assert Path("families/mine.py").read_text() == "# my work"


def test_new_refuses_a_name_that_is_taken_or_unsafe(run):
    assert "is taken" in run("new", "eigenvalue-share", code=2).stderr
    assert "cannot name a family" in run("new", "../up", code=2).stderr
    assert not list(Path().iterdir())


def test_a_part_follows_another_through_one_that_is_not_asked(run):
    run("new", "mine")
    module, template = Path("families/mine.py"), Path("families/mine.md.j2")
    width = '@FAMILY.part\ndef width(g):\n    return a.dollars(2 * Z * error(g).value, follows=["upper"])\n'
    module.write_text(module.read_text("utf-8") + width, "utf-8")
    prose = (
        '<% call part("width") %>Width?<% endcall %><% call step("Double", "width") %>Double.<% endcall %>'
    )
    template.write_text(template.read_text("utf-8") + prose, "utf-8")
    shown = run("show", "mine", "--families", "families", "--parts", "error,width", "--format", "json")
    assert json.loads(shown.stdout)["parts"][1]["follows"] == ["error"]
