"""What a roster's column headings mean, and which platform wrote them."""

import unicodedata
from collections.abc import Collection
from typing import Literal

from examsmith.quiz.record import Platform

Role = Literal["id", "login", "email", "name", "first", "last", "group"]

# Spelt as `plain_heading` leaves them.
_HEADINGS: dict[Role, str] = {
    "id": "id studentid sid sisuserid sisid idnumber idno studentnumber studentno studentidnumber userid uid "
    "uin candidatenumber rollnumber rollno registrationnumber matriculationnumber orgdefinedid "
    "matrikelnummer idnummer numerodidentification numerodeid",
    "login": "username login loginid sisloginid netid anmeldename nomdutilisateur nombredeusuario",
    "email": "email emailaddress mail studentemail emailadresse adressedecourriel direcciondecorreo",
    "name": "name names student students studentname fullname displayname nomcomplet nombrecompleto",
    "first": "firstname first givenname forename vorname prenom nombre",
    "last": "lastname last surname familyname nachname nom nomdefamille apellido apellidos",
    "group": "section group groups integrationid rootaccount",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_MOODLE = {"idnumber", "emailaddress", "emailadresse", "adressedecourriel", "direcciondecorreo"}


def plain_heading(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def role_of(heading: str) -> Role | None:
    return _ROLES.get(plain_heading(heading))


def platform_of(headings: Collection[str]) -> Platform:
    plain = set(map(plain_heading, headings))
    roles = set(map(role_of, headings))
    if "id" in plain and ("sisloginid" in plain or {"student", "section"} <= plain or "sisuserid" in plain):
        return "canvas"
    if {"first", "last"} <= roles and plain & _MOODLE:
        return "moodle"
    return "blackboard" if {"lastname", "firstname", "username"} <= plain else "plain"
