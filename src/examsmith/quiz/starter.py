"""The quiz file that `examsmith init` writes."""

from pathlib import Path

from examsmith.engine import secret_seed
from examsmith.errors import InputError
from examsmith.files.writing import write_files
from examsmith.templating import TEMPLATES, environment


def write_starter(path: Path) -> None:
    if path.exists():
        raise InputError(f"{path} already exists. Name another file.")
    template = environment([TEMPLATES / "quiz"]).get_template("quiz.toml.j2")
    write_files({path: template.render(seed=secret_seed())})
