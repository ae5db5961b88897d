"""Knowing a student from one quiz to the next, and that the quizzes are one class's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from examsmith.errors import InputError, quoted
from examsmith.phrases import counted, some, student_label
from examsmith.quiz.ids import loose_id, name_words, same_person
from examsmith.term.quizzes import Entry, GradedQuiz


class Person(Struct, eq=False):
    # By the quiz's position in the term.
    entries: dict[int, Entry]

    @property
    def latest(self) -> Entry:
        return self.entries[max(self.entries)]

    @property
    def ids(self) -> set[str]:
        return {text for entry in self.entries.values() for text in entry.ids}

    @property
    def id(self) -> str:
        entries = list(self.entries.values())
        return next((entry for entry in entries[::-1] if entry.ids), entries[-1]).result.id

    @property
    def name(self) -> str:
        return next(filter(None, (entry.result.name for entry in reversed(self.entries.values()))), "")

    @property
    def section(self) -> str:
        return next(filter(None, (entry.result.section for entry in reversed(self.entries.values()))), "")

    def __str__(self) -> str:
        return student_label(self.id, self.name)


def _name_key(name: str) -> tuple[str, ...]:
    return tuple(sorted(name_words(name)))


def _kinds(ids: set[str]) -> set[str]:
    return {"email" if "@" in text else "number" if text.isdigit() else "word" for text in ids}


def _clues(entry: Entry) -> Iterator[object]:
    yield from map(loose_id, entry.ids)
    yield _name_key(entry.result.name) or ("paper", entry.result.id)


def _likeness(person: Person, entry: Entry) -> int:
    """0 for another person. An id can pass to someone else, and two students can have one name."""
    known, given, name = person.ids, set(entry.ids), entry.result.name
    if shared := set(map(loose_id, known)) & set(map(loose_id, given)):
        new_surname = name_words(person.name)[:1] == name_words(name)[:1]
        agrees = same_person(person.name, name)
        return (2 + 2 * agrees + bool(known & given)) * (agrees or new_surname or len(shared) > 1)
    if _kinds(known) & _kinds(given):
        return 0
    if name:
        return int(_name_key(name) == _name_key(person.name))
    # Each quiz's spare-1 goes to whoever missed that quiz.
    return int(not (known or given or person.name or entry.is_unclaimed) and person.id == entry.result.id)


def people_of(quizzes: Sequence[GradedQuiz]) -> tuple[list[Person], list[str]]:
    """Everyone on any of the quizzes, and what the instructor should know about who is who."""
    people: list[Person] = []
    index: dict[object, dict[Person, None]] = defaultdict(dict)
    notices = []
    for position, quiz in enumerate(quizzes):
        near = [{p: None for clue in _clues(entry) for p in index[clue]} for entry in quiz.entries]
        scores = [
            {p: _likeness(p, entry) for p in some} for entry, some in zip(quiz.entries, near, strict=True)
        ]
        claims: dict[Person, list[int]] = defaultdict(list)
        for own in scores:
            for claimed, score in own.items():
                claims[claimed].append(score)
        doubted = []
        for entry, own in zip(quiz.entries, scores, strict=True):
            person = _match(own, claims)
            if person is None:
                people.append(person := Person({}))
            person.entries[position] = entry
            if len(person.entries) == 1 and any(max(claims[other]) < 2 for other in own):
                doubted.append(str(person))
            for clue in _clues(entry):
                index[clue][person] = None
        if doubted:
            notices.append(
                f"In {quiz.folder}, {some(doubted)} may or may not be an earlier student with that id or "
                "name. Each is followed as a new student."
            )
        if any(entry.sat and not (entry.ids or entry.result.name) for entry in quiz.entries):
            notices.append(
                f"{quiz.folder} has answers with no name or id, so a paper's number stands for one."
            )
    _check_one_class(quizzes, people)
    return people, notices


def _match(scores: dict[Person, int], claims: dict[Person, list[int]]) -> Person | None:
    """The person whom an entry fits best, if no other entry fits them as well."""
    best = max(scores.values(), default=0)
    found = [person for person, score in scores.items() if score == best]
    is_sure = best and len(found) == 1 and sum(claim >= best for claim in claims[found[0]]) == 1
    return found[0] if is_sure else None


def _check_one_class(quizzes: Sequence[GradedQuiz], people: Sequence[Person]) -> None:
    """Sections may sit different quizzes, so long as some quiz joins them."""
    shared = Counter(pair for person in people for pair in combinations(person.entries, 2))
    classes = [{position} for position in range(len(quizzes))]
    for pair, count in shared.items():
        first, second = (quizzes[position] for position in pair)
        same = (first.summary.quiz, first.title) == (second.summary.quiz, second.title)
        if same and any(all(n in p.entries and p.entries[n].sat for n in pair) for p in people):
            raise InputError(
                f"{first.folder} and {second.folder} hold the same quiz, {quoted(first.title)}. Name it once."
            )
        if 2 * count >= min(len(first.entries), len(second.entries)):
            joined = classes[pair[0]] | classes[pair[1]]
            classes = [joined if position in joined else own for position, own in enumerate(classes)]
    main = max(classes, key=len)
    if strays := [position for position in range(len(quizzes)) if position not in main]:
        stray, known = (
            strays[0],
            sum(strays[0] in p.entries and bool(main & p.entries.keys()) for p in people),
        )
        others = some([str(quizzes[position].folder) for position in sorted(main)])
        raise InputError(
            f"{quizzes[stray].folder} looks like a different class: {known or 'none'} of its "
            f"{counted(len(quizzes[stray].entries), 'student')} {'is' if known < 2 else 'are'} in "
            f"{others}. Follow one class at a time."
        )
