"""Where a roster's headings are, what they mean, and which platform wrote them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Literal

from examsmith.files.tables import Row
from examsmith.quiz.record import Platform

ROWS_ABOVE_HEADER = 30

Role = Literal["id", "login", "email", "name", "first", "last", "section", "group", "status"]
# Those that say whose a row of answers is, the surest first.
ID_ROLES: tuple[Role, ...] = ("id", "login", "email")
# Where students share versions, or one sat a spare, such a column says which paper each had.
PAPER_HEADINGS = ("paper", "version")

# Spelt as `plain_heading` leaves them.
_HEADINGS: dict[Role, str] = {
    "id": "id sid sisuserid sisid idnumber idno studentnumber studentno studentnum studentnr userid uid uin "
    "candidatenumber candidateno rollnumber rollno registrationnumber registrationno regno "
    "matriculationnumber matricno orgdefinedid emplid bannerid campusid universityid matrikelnummer "
    "matrikelnr idnummer studentnummer numerodidentification numerodeid numeroetudiant numerodetudiant",
    "login": "username login loginid sisloginid netid anmeldename nomdutilisateur nombredeusuario",
    "email": "email emailaddress mail emailadresse adressedecourriel direcciondecorreo",
    "name": "name names student students fullname displayname nomcomplet nombrecompleto",
    "first": "firstname firstnames first givenname givennames forename forenames vorname prenom nombre",
    "last": "lastname last surname familyname nachname familienname nom nomdefamille apellido apellidos",
    "section": "section sections sectionname sectionno sectionnumber coursesection classsection",
    "group": "group groups gruppe gruppen groupe groupes grupo grupos integrationid rootaccount",
    "status": "role roles rolle rollen rol courserole userrole status enrollment enrolment enrollmentstatus "
    "enrolmentstatus enrollmenttype enrollmentstate registrationstatus regstatus availability enrolled "
    "statusnote statusnotes usertype active dropped withdrawn dropdate datedropped withdrawaldate "
    "datewithdrawn",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
# Words that say whose a column is, and not what it holds.
_WHOSE = {"student", "students", "s", "candidate", "learner", "participant", "of", "the", "legal", "official"}
_MOODLE = {"idnumber", "emailaddress", "emailadresse", "adressedecourriel", "direcciondecorreo"}


def plain_heading(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


@lru_cache(maxsize=1024)
def role_of(heading: str) -> Role | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"#|(?<=\b[Nn])°", " no ", heading))
    words = [plain_heading(word) for word in re.split(r"[\s_'’()-]+", spaced)]
    whole = "".join(words)
    spellings = whole, "".join(word for word in words if word not in _WHOSE), whole.removeprefix("student")
    return next((_ROLES[spelling] for spelling in spellings if spelling in _ROLES), None)


def platform_of(headings: Collection[str]) -> Platform:
    plain = set(map(plain_heading, headings))
    roles = set(map(role_of, headings))
    if plain & {"orgdefinedid", "endoflineindicator"}:
        return "brightspace"
    if "id" in plain and ("sisloginid" in plain or {"student", "section"} <= plain or "sisuserid" in plain):
        return "canvas"
    if {"first", "last"} <= roles and plain & _MOODLE:
        return "moodle"
    return "blackboard" if {"lastname", "firstname", "username"} <= plain else "plain"


def find_header(rows: Sequence[Row], named: set[str]) -> Row | None:
    """The first of the top rows with the most headings that we know; a title may stand above it."""

    def known(row: Row) -> int:
        vague = (None, "section", "group", "status")
        return sum(role_of(text) not in vague or plain_heading(text) in named for text in row.texts)

    best = max(rows[:ROWS_ABOVE_HEADER], key=lambda row: (known(row), len(row.cells)))
    return best if known(best) else None


def by_spelling(names: Sequence[str]) -> Callable[[str], str | None]:
    """Tells which of these a heading is, as it stands or in another case or punctuation."""
    spellings = {plain_heading(name): name for name in names} | {name: name for name in names}
    return lambda heading: spellings.get(heading) or spellings.get(plain_heading(heading))


def are_names(headings: Collection[str]) -> bool:
    """True of what tells students apart in a list of names, whose papers are merely numbered."""
    return all(role_of(heading) in ("name", "first", "last") for heading in headings)
