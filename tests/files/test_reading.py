import pytest

from examsmith.errors import InputError
from examsmith.files.reading import read_text

WESTERN = ["Ada O’Brien\nJosé Müller\n", "Zoë Peña\nÉÈÀÇ\n=1+1\n", "plain\n", ""]
WIDER = ["−1\n", "Bob\nИван\n00123,Al\n√2\n", "id,name\n€5\n√2\n00123,Søren Åse\n", "李明\n"]
CASES = [(text, encoding) for text in WESTERN + WIDER for encoding in ("utf-8", "utf-8-sig", "utf-16")]


@pytest.mark.parametrize(("text", "encoding"), CASES + [(text, "cp1252") for text in WESTERN])
def test_text_comes_back_as_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "a") == text


def test_what_cannot_be_read_is_named(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\0\0\0\x81")
    with pytest.raises(InputError, match="picture is not text"):
        read_text(tmp_path / "picture")
    with pytest.raises(InputError, match="too large"):
        read_text(tmp_path / "picture", most=3)
    with pytest.raises(InputError, match=r"cannot read .*absent"):
        read_text(tmp_path / "absent")
