import io
import zipfile

from support.desk import QUIZ, ROSTER, snapshot

from examsmith.quiz.record import read_record

CLASS = {"who": "roster", "roster": "roster.csv", "formats": "md"}


def ids(built):
    return [paper.id for paper in read_record(built).papers]


def test_what_a_roster_leaves_unclear_is_asked(client, folder):
    sent = client.post(
        "quiz/sums/build/roster", files=[("My class.CSV", "id,name,role\n1,Ada,Student\n2,Bo,Auditor\n")]
    )
    form = CLASS | {"roster": sent.json["file"]}
    assert 'name="status.Auditor"' in client.post("quiz/sums/build/reading", form).text
    assert "Nothing was built" in client.post("quiz/sums/build", form).text
    form |= {"status.Auditor": "no", "split": "on"}
    assert "1 student" in client.post("quiz/sums/build/reading", form).text
    client.post("quiz/sums/build", form)
    papers = zipfile.ZipFile(io.BytesIO(client.get("quiz/sums/files/student-papers").body))
    assert papers.namelist() == ["student-papers/1-Ada.md"]


def test_a_rebuild_shows_all_that_it_would_change_and_waits(client, folder, built):
    (folder / "sums.toml").write_text(QUIZ.replace("2 + 3", "1 + 4"))
    (folder / "roster.csv").write_text(ROSTER.replace("003,Cy Rook", "004,Di Stone"))
    before, plan = snapshot(folder), client.post("quiz/sums/build", CLASS)
    for change in ("may have been handed out", "sum", "no longer listed: 003", "at the end: 004"):
        assert change in plan.text
    client.post("quiz/sums/build/confirm", {"token": "another"}, status=409)
    assert snapshot(folder) == before
    client.post("quiz/sums/build/confirm", {"token": plan.value("token")})
    assert ids(built) == ["001", "002", "004"] and ids(built / "replaced-1") == ["001", "002", "003"]


def test_a_plan_is_void_once_the_quiz_has_changed(client, folder, built):
    token = client.post("quiz/sums/build", CLASS | {"spares": "1"}).value("token")
    (folder / "sums.toml").write_text(QUIZ.replace("answer = 5", "answer = 4"))
    client.post("quiz/sums/build/confirm", {"token": token}, status=409)
    assert len(ids(built)) == 3


def test_a_new_name_can_be_the_same_student(client, folder, built):
    (folder / "roster.csv").write_text(ROSTER.replace("Ada Pell", "Ida Pell"))
    assert client.post("quiz/sums/build", CLASS).value("renamed") == "001"
    plan = client.post("quiz/sums/build", CLASS | {"renamed": "001"})
    assert "may have been handed out" not in plan.text
    client.post("quiz/sums/build/confirm", {"token": plan.value("token")})
    assert (read_record(built).papers[0].name, read_record(built).reassigned) == ("Ida Pell", {})


def test_a_build_can_be_stopped_and_leaves_nothing(client, folder, monkeypatch):
    monkeypatch.setattr("examsmith.desk.state.Job.advance", lambda *_: client.post("stop"))
    assert client.post("quiz/sums/build", CLASS | {"formats": "pdf"}, status=422).text == "Stopped."
    assert not (folder / "sums").exists()


def test_a_folder_is_built_again_from_a_file_of_another_name(client, folder, built):
    (folder / "sums.toml").rename(folder / "week-3.toml")
    assert 'value="week-3" selected' in client.get("quiz/sums/build").text
    plan = client.post("quiz/sums/build", {"source": "week-3", "formats": "md", "spares": "1"})
    client.post("quiz/sums/build/confirm", {"token": plan.value("token")})
    assert [paper.id for paper in read_record(built).papers] == ["001", "002", "003", "spare-1"]
    assert not (folder / "week-3").exists()
