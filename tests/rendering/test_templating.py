"""Our environment compiles templates its own way, and must give what Jinja's does."""

import jinja2
import pytest

from examsmith.templating import environment

BASE = (
    "<% for x in xs %>[<% block empty scoped %><% endblock %>|<% block full scoped %><< x >><% endblock %>]"
)
BASE += "<% endfor %>"
TWICE = "<% macro twice() %><< caller() >><< caller() >><% endmacro %>"


@pytest.mark.parametrize("autoescape", [False, True])
@pytest.mark.parametrize(
    "source",
    [
        '<% extends "base" %>',
        '<% extends "base" %><% block empty %><< x.upper() >><% endblock %>',
        '<% extends "base" %><% block empty %><% endblock %><% block full %>(<< super() >>)<% endblock %>',
        TWICE + "<% for x in xs %><% call twice() %><i><< x >><< loop.index >><% endcall %><% endfor %>",
        "<% macro each() %><< caller(1) >><% endmacro %><% call(n, m=2) each() %><< n + m >><% endcall %>",
        TWICE + "<% call twice() %><< kwargs >><< varargs >><% endcall %>",
        "<% for x in [[[]], []] recursive %>(<< loop(x) >>)<% endfor %><< dict(function=1, obj=2) >>",
    ],
)
def test_a_template_gives_what_jinja_gives(tmp_path, source, autoescape):
    (tmp_path / "base").write_text(BASE)
    ours = environment([tmp_path], autoescape=autoescape)
    theirs = jinja2.Environment("<%", "%>", "<<", ">>", loader=ours.loader, autoescape=autoescape)
    assert ours.from_string(source).render(xs="a<") == theirs.from_string(source).render(xs="a<")
