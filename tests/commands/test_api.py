import pytest

import examsmith


@pytest.fixture
def shares():
    return examsmith.generate("eigenvalue-share", seed=1, set={"eigenvalues": [81, 9]}, parts="share")


def test_mark(shares):
    assert examsmith.mark(shares, {"share": 0.9})["share"].verdict == "right"
    assert examsmith.mark(shares, {"share": "75%"})["share"].trap == "sd-share"


@pytest.mark.parametrize("format", ["text", "md", "html", "tex"])
def test_render_gives_the_key_only_when_asked(shares, format):
    assert "81" in examsmith.render(shares, format)
    assert "0.9000" not in examsmith.render(shares, format)
    assert "0.9000" in examsmith.render(shares, format, key=True)


def test_a_problem_displays_itself_in_a_notebook(shares):
    assert "<math" in shares._repr_html_()


def test_every_exported_name_loads():
    assert all(callable(getattr(examsmith, name)) for name in examsmith.__all__)


def test_misspelt_names_get_the_nearest(shares):
    with pytest.raises(examsmith.InputError, match="Did you mean 'difficulty'"):
        examsmith.generate("eigenvalue-share", dificulty="hard")
    with pytest.raises(examsmith.InputError, match="Did you mean 'share'"):
        examsmith.mark(shares, {"shar": "1"})
