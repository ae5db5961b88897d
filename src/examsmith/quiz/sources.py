"""A problem's entry with all that it takes from the quiz's folder, and the request that it comes to."""

import hashlib
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from examsmith.engine import Catalogue, OwnData, OwnWords, Request
from examsmith.errors import InputError
from examsmith.model import Picture
from examsmith.questions.fields import at
from examsmith.questions.pictures import Pictures, file_in
from examsmith.questions.problems import OwnQuestion, check_markup, own_question
from examsmith.questions.schema import Question
from examsmith.quiz.quizfile import Drawn, Entry, Planned, Quiz, problem_place
from examsmith.rendering.prose.raw_markup import refuse_raw_markup


class Source(Struct, frozen=True):
    """It needs the folder no more, so any process can draw from it."""

    entry: Entry
    # Its field in the quiz file, and its name in a message.
    field: tuple[str | int, ...] = ()
    place: str = ""
    own: OwnQuestion | None = None
    context: str = ""
    pictures: dict[str, Picture] = {}
    data: OwnData | None = None
    # Rows of the data that lack a value.
    incomplete_rows: int = 0

    def placed(self) -> AbstractContextManager[None]:
        return at(*self.field, place=self.place)

    @property
    def is_fixed(self) -> bool:
        """Whether it is an own question that the engine does not draw."""
        return isinstance(self.entry, Question) and not self.entry.vary

    @property
    def like(self) -> str:
        return self.entry.like if isinstance(self.entry, Drawn) else ""

    def settings(self) -> dict[str, str]:
        """All that decides its problems, by which a rebuild tells what has changed."""
        found = written_keys(self.entry, "id", "part", "shuffle")
        for part in self.entry.part if isinstance(self.entry, Question) else ():
            found |= {f"{part.id}.{key}": value for key, value in written_keys(part, "id", "shuffle").items()}
        if self.own and self.own.question.part:
            found["part"] = ", ".join(self.own.question.asked)
        if self.own and self.own.shuffles:
            found["shuffle"] = ", ".join(
                name for name, asked in self.own.question.asked.items() if asked.shuffle
            )
        if self.own and (
            written := [name for name, asked in self.own.question.asked.items() if asked.rubric]
        ):
            # The response sheet holds a written part's points where it holds another's answer.
            found["written"] = ", ".join(written)
        if self.pictures:
            found["pictures"] = ", ".join(self.pictures)
        if self.data:
            found["data"] = digest(repr(self.data.rows).encode())
        return found

    def request(self, catalogue: Catalogue, exam_seed: str = "") -> Request:
        entry = self.entry
        keys: dict[str, dict[str, Any]] = {
            key: {key: getattr(entry, key)} for key in ("choices", "ranges", "trap")
        }
        if isinstance(entry, Drawn):
            with at("family"):
                family = catalogue.family(entry.family, entry.scope if isinstance(entry, Planned) else "")
            keys |= {key: {key: getattr(entry, key)} for key in ("difficulty", "parts", "explain")}
            keys |= {
                "data": {"data": self.data},
                "set": {"pins": entry.set},
                "names": {"words": OwnWords(entry.title, self.context, entry.names)},
                "exam": {"exam": exam_seed if isinstance(entry, Planned) else ""},
            }
        else:
            from examsmith.questions.varying import VaryingFamily

            assert self.own
            family = VaryingFamily(self.own)
        try:
            return Request(
                family, **{name: value for group in keys.values() for name, value in group.items()}
            )
        except InputError:
            # Again, a key at a time, to find the one at fault.
            arguments: dict[str, Any] = {}
            for key, group in keys.items():
                with at(key):
                    Request(family, **(arguments := arguments | group))
            raise


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def written_keys(struct: Struct, *without: str) -> dict[str, str]:
    """The keys that differ from their defaults, as JSON, so that a key added later changes nothing."""
    return {
        field.name: msgspec.json.encode(value, order="sorted").decode()
        for field in msgspec.structs.fields(struct)
        if (value := getattr(struct, field.name)) not in (field.default, {}) and field.name not in without
    }


def load_sources(quiz: Quiz, path: Path) -> list[Source]:
    return [
        load_source(
            Source(entry, ("problem", n), problem_place(path, n, entry.id)), path.parent, quiz.shuffle
        )
        for n, entry in enumerate(quiz.entries)
    ]


def load_source(bare: Source, folder: Path, shuffle: bool = False) -> Source:
    entry, pictures = bare.entry, Pictures(folder)
    with bare.placed():
        if isinstance(entry, Question):
            own = own_question(entry, folder, shuffle)
            return msgspec.structs.replace(bare, own=own, pictures=own.pictures)
        with at("context"):
            context = pictures.embed(entry.context.strip())
        data, incomplete = None, 0
        if entry.data:
            from examsmith.questions.data import read_data

            with at("data"):
                file = file_in(folder, entry.data)
            data, incomplete = read_data(file, entry.columns, entry.rows, entry.decimal)
        return Source(entry, bare.field, bare.place, None, context, pictures.found, data, incomplete)


def check_prose(source: Source) -> None:
    """Refuse markup that would be printed as typed. A varying question's is checked once it has numbers."""
    with source.placed():
        if source.own and source.is_fixed:
            check_markup(source.own.question, source.pictures)
        elif source.context:
            with at("context"):
                refuse_raw_markup(source.context, source.pictures)
