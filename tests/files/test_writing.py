from pathlib import Path

import pytest
from support.quizzes import snapshot

from examsmith.errors import InputError
from examsmith.files.names import file_stems
from examsmith.files.writing import write_files
from examsmith.model import Paper


def test_files_are_written_and_removed_together(tmp_path):
    (tmp_path / "stale").write_bytes(b"old")
    write_files({tmp_path / "a": "é", tmp_path / "in" / "b": [b"1", b"2"]}, remove=[tmp_path / "stale"])
    assert snapshot(tmp_path) == {"a": b"\xc3\xa9", "in": None, "in/b": b"12"}


@pytest.mark.parametrize("step", range(4))
@pytest.mark.parametrize(("fault", "seen"), [(PermissionError, InputError), (KeyboardInterrupt,) * 2])
def test_a_failure_at_any_step_leaves_all_as_it_was(tmp_path, monkeypatch, step, fault, seen):
    for name in ("a", "stale"):
        (tmp_path / name).write_bytes(b"old")
    before, rename, calls = snapshot(tmp_path), Path.replace, iter(range(100))

    def failing(source, target):
        if next(calls) == step:
            raise fault
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(seen):
        write_files({tmp_path / "a": "new", tmp_path / "in" / "b": "new"}, remove=[tmp_path / "stale"])
    assert snapshot(tmp_path) == before


def test_students_file_names_are_safe_and_differ_without_case():
    people = [("007", "José O'Neil"), ("../x", "a/b:c"), ("CON", ""), ("ab", "李明"), ("AB", ""), ("李", "")]
    stems = file_stems(Paper(*person, ()) for person in people)
    assert list(stems.values()) == ["007-Jose-ONeil", "x-a-b-c", "paper-CON", "ab", "AB_2", "paper"]
