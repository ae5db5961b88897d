"""A quiz file that is being composed: reading it, showing its problems, and saving a change."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from examsmith.desk.changes import Changed
from examsmith.desk.document import Document, Table
from examsmith.desk.state import UNBUILT, Desk
from examsmith.desk.workspace import numbered
from examsmith.errors import InputError
from examsmith.files.locking import locked
from examsmith.files.writing import save_file
from examsmith.model import Paper, Problem
from examsmith.questions.fields import at
from examsmith.quiz.blueprints import Mock, plan_questions
from examsmith.quiz.frame import quiz_layout
from examsmith.quiz.preview import preview_source
from examsmith.quiz.quizfile import MOST_BYTES, Quiz, parse_quiz, quiz_text, read_entry
from examsmith.quiz.sources import Source, load_source
from examsmith.rendering.documents import Layout


@dataclass(frozen=True)
class Card:
    """A [[problem]], with a variant of it or the reason that there is none."""

    index: int
    table: Table
    problem: Problem | None
    fault: str = ""

    @property
    def varies(self) -> bool:
        return "family" in self.table or "vary" in self.table


def id_of(table: Table) -> str:
    return str(table.get("id", table.get("family", "")))


class Draft:
    def __init__(self, desk: Desk, name: str, document: Document | None = None) -> None:
        self._desk, self.name, path = desk, name, desk.workspace.quiz_file(name)
        self.document = document or Document(path, quiz_text(path))

    def after(self, document: Document) -> "Draft":
        return Draft(self._desk, self.name, document)

    @cached_property
    def front(self) -> Quiz:
        """Without its problems, so that a faulty one hides no other."""
        return parse_quiz(self.document.table | {"problem": []}, self.document.path, draft=True)

    @cached_property
    def mock(self) -> Mock | None:
        if not self.front.blueprint:
            return None
        seed, folders = self._desk.seed(self.name, ""), self._desk.catalogue.folders
        return plan_questions(self.front, self.document.path, UNBUILT, seed, folders)

    @cached_property
    def planned(self) -> list[Problem]:
        """A sample of the blueprint's questions."""
        seed, sources = self._desk.seed(self.name, ""), self.mock.sources if self.mock else []
        return [preview_source(s, f"{seed}{s.entry.id}", self._desk.catalogue) for s in sources]

    def seed_on_show(self, table: Table) -> str:
        return self._desk.seed(self.name, id_of(table), str(table.get("like", "")))

    def variant(self, table: Table, seed: str = "") -> Problem:
        with at():
            bare = Source(read_entry(dict(table)))
            source = load_source(bare, self.document.path.parent, self.document.top.get("shuffle") is True)
        return preview_source(source, seed or self.seed_on_show(table), self._desk.catalogue)

    def card(self, index: int) -> Card:
        table = self.document.problems[index]
        try:
            return Card(index, table, self.variant(self.document.table["problem"][index]))
        except InputError as error:
            return Card(index, table, None, str(error))

    @cached_property
    def cards(self) -> list[Card]:
        return [self.card(index) for index in range(len(self.document.problems))]

    @property
    def paper(self) -> Paper:
        return Paper("", "", (*self.planned, *(card.problem for card in self.cards if card.problem)))

    @property
    def layout(self) -> Layout:
        shown = [card.table for card in self.cards if card.problem]
        quiz = parse_quiz(self.document.table | {"problem": shown}, self.document.path, draft=True)
        return quiz_layout(quiz, self.document.path, UNBUILT, self.mock)

    def free_id(self, stem: str) -> str:
        taken = {id_of(table).casefold() for table in self.document.problems}
        return next(name for name in numbered(stem) if name.casefold() not in taken)

    def ids(self) -> Iterator[str]:
        return map(id_of, self.document.problems)

    def check_version(self, version: str) -> None:
        if version != self.document.version:
            raise Changed("The quiz has been changed in another tab or program, so this was not saved.")

    def save(self, new: Document) -> None:
        path, content = new.path, new.text.encode()
        if len(content) > MOST_BYTES:
            raise InputError(f"A quiz file may have {MOST_BYTES / 1e6:g} MB.")
        with locked(path.parent):
            self.check_version(Document(path, quiz_text(path)).version)
            save_file(path, content)
        self._desk.undo[self.name] = Document(path, quiz_text(path)).version, self.document.text
