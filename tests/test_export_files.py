import csv
import io
import json
import zipfile

import pytest

from grader.errors import UserError
from grader.export import Feedback, Grade, write_feedback_upload, write_mail_merge, write_sources
from grader.intake.people import Envelope, IdKind, Lms, Person


def grade(key, envelope=None, score=5, comment="", name="", **ids):
    return Grade(Person(key, name, {IdKind(kind): value for kind, value in ids.items()}), envelope, score, 20, comment)


def sent(lms, reply_to="", reply_as=""):
    return Envelope(lms, Person("sender"), reply_to=reply_to, reply_as=reply_as)


def feedback(grade):
    return Feedback(f"<p>{grade.person.student}</p>".encode, lambda: f"{grade.person.student}\rimport os\n")


def upload(folder, lms, *grades):
    remarks = write_feedback_upload(folder, lms, grades, feedback)
    archives = [zipfile.ZipFile(io.BytesIO(path.read_bytes())) for path in folder.iterdir()]
    return {name: archive.read(name) for archive in archives for name in archive.namelist()}, remarks


def test_canvas_feedback_suits_the_name_it_is_shown_under(tmp_path):
    uploads = {
        "a": ("team_2_anon_4821_90311", "single_linkage.py"),
        "b": ("tranbo_LATE_4822_90312_", "HW.IPYNB"),
        "c": ("LATE_anon_Xk3Pq_90313", "hw.zip"),
        "d": ("reyescy_4824_90314", "hw.tar.gz"),
        "e": ("", ""),
    }
    files, remarks = upload(tmp_path, Lms.CANVAS, *(grade(key, sent(Lms.CANVAS, *to)) for key, to in uploads.items()))
    assert list(files) == ["4821_90311_feedback.py", "4822_90312_feedback.ipynb", "anon_Xk3Pq_90313_feedback.zip"]
    script, notebook, archive = files.values()
    assert script == b"# a\n# import os\n"
    assert json.loads(notebook)["cells"][0]["source"] == "# b\n# import os\n"
    assert zipfile.ZipFile(io.BytesIO(archive)).read("feedback.html") == b"<p>c</p>"
    assert remarks == ["Canvas cannot take feedback for this work, so use the mail merge (2): d; e."]


def test_a_group_gets_one_file_unless_it_would_tell_on_a_member(tmp_path):
    team = sent(Lms.BRIGHTSPACE, "31877-20455 - Otters - Mar 4, 2031 915 PM")
    files, remarks = upload(tmp_path, Lms.BRIGHTSPACE, grade("a", team), grade("b", team))
    assert (files, remarks) == ({f"{team.reply_to}/feedback.html": b"<p>a</p>"}, [])
    files, remarks = upload(tmp_path, Lms.BRIGHTSPACE, grade("a", team), grade("b", team, comment="Extension: ill"))
    assert files == {}
    assert remarks[0].endswith("(2): a; b.")


def test_moodle_gets_a_folder_for_each_member_with_a_score(tmp_path):
    team = sent(Lms.MOODLE, "Otters_55_assignsubmission_file")
    members = [grade("a", team, name="../Zoë_Q", moodle="71"), grade("b", team, name="李", moodle="72")]
    files, _ = upload(tmp_path, Lms.MOODLE, *members, grade("c", team, score=None, moodle="73"))
    assert files == {
        "Zoe Q_71_assignsubmission_file_/feedback.html": b"<p>a</p>",
        "Participant_72_assignsubmission_file_/feedback.html": b"<p>b</p>",
    }


def test_blackboard_has_no_feedback_upload(tmp_path):
    files, [remark] = upload(tmp_path, Lms.BLACKBOARD, grade("a", sent(Lms.BLACKBOARD)))
    assert files == {}
    assert "mail merge" in remark


def test_mail_merge(tmp_path):
    def merged(key, *grades):
        write_mail_merge(tmp_path, grades, lambda grade: {"feedback.html": feedback(grade).html()}, key)
        return list(csv.DictReader(io.StringIO((tmp_path / "mail-merge.csv").read_text(encoding="utf-8-sig"))))

    ada, bo = (
        grade("ada", name="=Zoë", comment="-1\nlate", email="a@x.edu"),
        grade("../bo", score=None, login="b@x.edu"),
    )
    first, second = merged(b"key", ada, bo)
    assert list(first.values())[:6] == ["ada", "'=Zoë", "a@x.edu", "5", "20", "'-1\nlate"]
    assert (second["email"], second["score"]) == ("b@x.edu", "")
    assert [(tmp_path / row["file"]).read_text() for row in (first, second)] == ["<p>ada</p>", "<p>../bo</p>"]
    assert len(first["folder"]) == 32
    assert merged(b"key", ada) == [first]
    assert merged(b"other", ada)[0]["folder"] != first["folder"]
    assert len(list(tmp_path.rglob("feedback.html"))) == 1


def test_sources(tmp_path):
    files = {"b.py": "é = 1\r\n".encode("utf-16"), "../pkg/a.py": b"a = 1", "data.csv": b"1"}
    given = {"starter": {"a.py": b"pass\n", "b.py": b"...\n"}, "reference": {"a.py": b"a = 2\n"}}
    write_sources(tmp_path, [("gone", files)], **given)
    write_sources(tmp_path, iter([("ada", files), ("_reference", files), ("a b", files), ("a/b", files)]), **given)
    assert (tmp_path / "joined/ada.py").read_bytes() == "a = 1\n\né = 1\n".encode()
    assert (tmp_path / "students/ada/b.py").read_bytes() == "é = 1\n".encode()
    assert (tmp_path / "students/_reference/a.py").read_bytes() == b"a = 2\n"
    assert (tmp_path / "starter/starter.py").read_bytes() == b"pass\n\n...\n"
    assert [len(list(tmp_path.glob(pattern))) for pattern in ("joined/*.py", "students/*/*")] == [5, 9]


def test_someone_elses_folder_is_never_replaced(tmp_path):
    (tmp_path / "starter").mkdir()
    with pytest.raises(UserError, match="not from an earlier export"):
        write_sources(tmp_path, [], {}, {})
    assert [path.name for path in tmp_path.iterdir()] == ["starter"]
