from pathlib import Path

import pytest
from support.terms import MATRIX, quiz

from examsmith.errors import InputError
from examsmith.term import follow

pytestmark = pytest.mark.usefixtures("run")


def followed(*rosters):
    """Each person, with the quizzes that they were in. Everyone on a roster sits its quiz."""
    for number, roster in enumerate(rosters):
        rows = roster.split(";")
        ids = [row.split(",")[0] if "," in row else str(at) for at, row in enumerate(rows[1:], 1)]
        quiz(f"q{number}", dict.fromkeys(ids, ""), MATRIX, "\n".join(rows))
    term = follow([f"q{number}" for number in range(len(rosters))])
    return {str(student.person): list(student.person.entries) for student in term.students}, term.notices


def test_a_list_of_names_may_number_its_papers_anew():
    people, notices = followed("name;Bo Lind;Cy Nash", "name;Ada Moss;Bo Lind;Cy Nash")
    assert people == {"Bo Lind (2)": [0, 1], "Ada Moss (1)": [1], "Cy Nash (3)": [0, 1]} and not notices


def test_lost_zeros_a_new_surname_and_a_namesake():
    people, _ = followed(
        "id,name;007,Ada Moss;8,Bo Lind;9,Bo Lind", "id,name;7,Ada Young;9,Bo Lind;8,Bo Lind"
    )
    assert people == {"Ada Young (7)": [0, 1], "Bo Lind (8)": [0, 1], "Bo Lind (9)": [0, 1]}


@pytest.mark.parametrize("newcomer", ["7,Zed Moss", "70,Ada Moss"])
def test_someone_else_with_the_same_id_or_name_inherits_no_mistakes(newcomer):
    people, (notice,) = followed("id,name;7,Ada Moss;8,Bo Lind", f"id,name;{newcomer};8,Bo Lind")
    assert people["Ada Moss (7)"] == [0] and len(people) == 3
    assert "followed as a new student" in notice


def test_rosters_with_different_kinds_of_id_meet_by_name():
    people, _ = followed("id,name;7,Ada Moss", "email,name;ada@example.com,Ada Moss")
    assert list(people.values()) == [[0, 1]]


def test_sections_may_sit_different_quizzes_if_one_joins_them():
    people, _ = followed("id,name;7,Ada Moss", "id,name;8,Bo Lind", "id,name;7,Ada Moss;8,Bo Lind")
    assert people == {"Ada Moss (7)": [0, 2], "Bo Lind (8)": [1, 2]}
    with pytest.raises(InputError, match="q1 looks like a different class: none of its 1 student is"):
        follow(["q0", "q1"])


def test_the_unnamed_spares_of_two_quizzes_are_not_one_student():
    for folder, trap in (("one", "transposed"), ("two", "")):
        quiz(folder, {"007": "", "012": "", "spare-1": trap}, MATRIX, spares=1)
    people = [student.person for student in follow(["one", "two"]).students]
    assert [list(person.entries) for person in people if person.id == "spare-1"] == [[0], [1]]


def test_results_cannot_lead_outside_a_given_folder():
    Path("inside").mkdir()
    quiz("one", {"007": ""}, output="inside/marks")
    assert follow("inside/marks").students
    with pytest.raises(InputError, match=r"record\.json"):
        follow("inside/marks", within=Path("inside"))
