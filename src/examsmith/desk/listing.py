"""The quizzes and blueprints in the desk's folder."""

from contextlib import suppress
from dataclasses import dataclass

from examsmith.desk.document import Table
from examsmith.desk.intake import has_answers
from examsmith.desk.web import desk
from examsmith.desk.workspace import HERE
from examsmith.errors import InputError
from examsmith.quiz.quizfile import Quiz, quiz_table, quiz_text


@dataclass(frozen=True)
class Listed:
    name: str
    title: str
    has_file: bool
    built: bool
    graded: bool


def _toml_files() -> dict[str, Table | None]:
    """What each holds, by its name. None if it cannot be read."""
    found: dict[str, Table | None] = {}
    for path in desk.workspace.listed([".toml"]):
        found[path.name] = None
        with suppress(InputError):
            found[path.name] = quiz_table(quiz_text(path), path)
    return found


def blueprints() -> list[str]:
    return [file for file, table in _toml_files().items() if table and "area" in table]


def quizzes() -> list[Listed]:
    titles = {
        file.removesuffix(".toml"): str((table or {}).get("title", file))
        for file, table in _toml_files().items()
        if file.endswith(".toml")
        and (table is None or ("area" not in table and table.keys() & set(Quiz.__struct_fields__)))
    }
    built, root = desk.workspace.built(), desk.workspace.root
    found = []
    for name in dict.fromkeys([*titles, *built]):
        is_built, graded = name in built, False
        # What is wrong with one quiz is said when it is opened.
        with suppress(InputError, OSError):
            is_built = desk.workspace.is_built(name)
            graded = is_built and has_answers(desk.workspace.folder(name))
        title = titles.get(name, root.name if name == HERE else name)
        found.append(Listed(name, title, name in titles, is_built, graded))
    return found
