"""What the desk holds in memory. None of it is needed after a restart."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from examsmith.desk.marks import Marks
from examsmith.desk.workspace import Workspace
from examsmith.engine import Catalogue, fresh_seed
from examsmith.quiz.plan import Plan
from examsmith.quiz.record import Record, read_record, record_stamp

UNBUILT = Record(title="", papers=())


@dataclass
class Job:
    """The request that is being worked on, for a progress bar."""

    stage: str = ""
    done: float = 0.0
    stop: threading.Event = field(default_factory=threading.Event)

    def advance(self, stage: str, share: float) -> None:
        self.stage, self.done = stage, share + self.done * (stage == self.stage)


@dataclass(frozen=True)
class Proposal:
    """A rebuild that has been shown, and waits for a yes."""

    token: str
    # The quiz file that it was planned from, by its name at the desk and its version.
    source: str
    version: str
    plan: Plan


def _only_templates(folder: Path) -> bool:
    suffixes = {path.suffix for path in folder.rglob("*")}
    return ".j2" in suffixes and suffixes.isdisjoint({".py", ".toml"})


@lru_cache(maxsize=1)
def _record(folder: Path, stamp: tuple[int, ...]) -> Record:
    return read_record(folder)


class Desk:
    def __init__(self, folder: Path, families: Sequence[Path] = ()) -> None:
        # The folders whose code may run. One that holds no family is named for its templates.
        self.trusted = [folder.resolve() for folder in families]
        self.catalogue = Catalogue([folder for folder in self.trusted if not _only_templates(folder)])
        self.workspace = Workspace(folder)
        # One request works at a time, so that a check and the write after it see the same files.
        self.turn = threading.Lock()
        self.job = Job()
        # By quiz: the version that the last edit left, and the text before it.
        self.undo: dict[str, tuple[str, str]] = {}
        # By quiz and problem: the variant that is on show.
        self.seeds: dict[tuple[str, str], str] = {}
        self.proposals: dict[str, Proposal] = {}
        # For the next page that opens.
        self.messages: list[str] = []
        self._marks: Marks | None = None

    def seed(self, name: str, problem_id: str, first: str = "") -> str:
        return self.seeds.setdefault((name, problem_id), first or fresh_seed())

    def record(self, name: str) -> Record:
        folder = self.workspace.folder(name)
        return _record(folder, record_stamp(folder)) if self.workspace.is_built(name) else UNBUILT

    def marks(self, name: str) -> Marks:
        """Only the last quiz's are kept, since a class's can be large."""
        folder = self.workspace.folder(name)
        if not (self._marks and self._marks.is_current(folder)):
            self._marks = Marks(folder, self.workspace.root)
        return self._marks
