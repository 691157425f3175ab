"""Which work counts for whom, as downloads and rosters follow one another. No code is run."""

import pytest
from downloads import write_zip
from support import write_files
from term import Term

from grader.course.course import Course
from grader.gradebook.fingerprints import files_digest
from grader.gradebook.groups import Enrolment
from grader.gradebook.reception import Inputs, Reception
from grader.gradebook.records import Grading
from grader.gradebook.register import Register
from grader.gradebook.store import open_gradebook, pack_sources
from grader.intake import Download
from grader.intake.people import Enrolled, IdKind, Person

GROUPS = "canvas,name,group\n1,Ada Quill,Otters\n2,Bo Tran,Otters\n3,Cy Diaz,Foxes\n"
LOGINS = "username,name,group\nada,Ada Quill,Otters\nbo,Bo Tran,Otters\n"
NO_GROUPS = "canvas,username,name\n1,ada,Ada Quill\n2,bo,Bo Tran\n"
OTTERS, FOXES, ADA = "otters_1_950_", "foxes_3_901_", "Ada Quill_71_assignsubmission_file/"


def worksheet(day, *rows):
    header = "Identifier,Full name,Status,Group,Grade,Last modified (submission),Last modified (grade)\n"
    line = 'Participant {},{},Submitted for grading,{},,"{} March 2024, 9:15 PM",-\n'
    return header + "".join(line.format(*row, day) for row in rows or [(71, "Ada Quill", "")])


def run(work, roster=None, whole_class=False, times=None):
    return work, roster, whole_class, times


def play(folder, runs):
    """Each student's work and arrival, after a run for each download. Work is a word, by the prefix of its file."""
    course = Course.find(Term.new(folder).course)
    with open_gradebook(course, trial=True) as book:
        for work, roster, whole_class, times in runs:
            write_zip(folder / "download.zip", {f"{prefix}work.py": f"# {word}" for prefix, word in work.items()})
            write_files(folder, {"roster.csv": roster or "", "times.csv": times or ""})
            tables = roster and folder / "roster.csv", times and folder / "times.csv"
            inputs = Inputs(
                lambda ids: Download(folder / "download.zip", ["work.py"], ids), *tables, False, whole_class
            )
            reception = Reception(Register(course, book), "lab", inputs)
            for key in reception.begin(None):
                submission = reception.download.submission(key)
                grading = Grading(
                    files_digest(submission, reception.download.envelope(key)), "", 1, "graded", 0, 1, {}, []
                )
                for arrival in reception.arrivals[key]:
                    reception.receive(arrival, grading.digest)
                    book.add_grading("lab", arrival.person.student, grading, b"", pack_sources(submission.files))
        arrivals = Register(course, book).arrivals("lab")
        return {a.person.student: (book.sources(a.digest)["work.py"].decode()[2:].strip(), a) for a in arrivals}


SEQUENCES = {
    "an old download": ([run({"q_1_990_": "new"}), run({"q_1_901_": "old"})], {"1": "new"}),
    "the right download after a wrong one": (
        [run({"q_1_990_": "wrong", "t_2_991_": "wrong"}), run({"q_1_901_": "right"}, whole_class=True)],
        {"1": "right"},
    ),
    "a mend outlasts the whole class and a new name": (
        [run({"q_1_901_": "sent"}), run({"1/": "mended"}), run({"smith_1_901_": "sent"}, whole_class=True)],
        {"1": "mended"},
    ),
    "a resubmission replaces a mend": (
        [run({"q_1_901_": "sent"}), run({"1/": "mended"}), run({"q_1_902_": "new"})],
        {"1": "new"},
    ),
    "a group's sender leaves the course": (
        [run({OTTERS: "o"}, GROUPS), run({OTTERS: "o"}, GROUPS.replace("1,Ada Quill,Otters\n", ""))],
        {"1": "o", "2": "o"},
    ),
    "a move to a group that handed in earlier": (
        [
            run({OTTERS: "o", FOXES: "f"}, GROUPS),
            run({OTTERS: "o", FOXES: "f"}, GROUPS.replace("Tran,Otters", "Tran,Foxes")),
        ],
        {"1": "o", "2": "f", "3": "f"},
    ),
    "a member leaves, and the group hands in again": (
        [run({OTTERS: "o"}, GROUPS), run({"otters_1_960_": "new"}, GROUPS.replace("Tran,Otters", "Tran,"))],
        {"1": "new"},
    ),
    "a member leaves, and sends their own work": (
        [run({OTTERS: "o"}, GROUPS), run({"2/": "own"}, GROUPS.replace("Tran,Otters", "Tran,")), run({OTTERS: "o"})],
        {"1": "o", "2": "own"},
    ),
    "a group's mend outlasts a roster with other ids": (
        [run({OTTERS: "o"}, LOGINS), run({"ada/": "mended"}), run({OTTERS: "o"}, NO_GROUPS)],
        {"ada": "mended", "bo": "mended"},
    ),
    "sections with the same group names": (
        [
            run({"G1_11_assignsubmission_file/": "a"}, worksheet(1, (71, "Ada Quill", "G1"))),
            run({"G1_12_assignsubmission_file/": "b"}, worksheet(1, (72, "Bo Tran", "G1"))),
            run({"G1_11_assignsubmission_file/": "a"}),
        ],
        {"71": "a", "72": "b"},
    ),
    "Moodle, back to the first files": (
        [run({ADA: word}, worksheet(day)) for day, word in enumerate("aba", 1)],
        {"71": "a"},
    ),
    "Moodle, an old download": ([run({ADA: "new"}, worksheet(9)), run({ADA: "old"}, worksheet(2))], {"71": "new"}),
    "Moodle, an old download with no worksheet": ([run({ADA: word}) for word in "aba"], {"71": "b"}),
    "plain folders": ([run({"ann/": word}) for word in "aba"], {"ann": "a"}),
}


@pytest.mark.parametrize("name", SEQUENCES)
def test_whose_work_counts(tmp_path, name):
    runs, expected = SEQUENCES[name]
    found = play(tmp_path, runs)
    assert {student: word for student, (word, _) in found.items()} == expected
    assert not any(arrival.hold for _, arrival in found.values())


def test_a_time_reaches_mended_work_through_the_download(tmp_path):
    sent, times = {"q_LATE_1_901_": "sent"}, "canvas,submitted\n1,2024-03-11 10:00"
    word, arrival = play(tmp_path, [run(sent), run({"1/": "mended"}), run(sent, times=times)])["1"]
    assert (word, arrival.submitted.day) == ("mended", 11)


def test_a_new_member_of_a_mended_group_waits_for_staff(tmp_path):
    runs = [run({OTTERS: "o"}, GROUPS), run({"1/": "mended"}), run({OTTERS: "o"}, GROUPS.replace("Foxes", "Otters"))]
    assert {student: bool(arrival.hold) for student, (_, arrival) in play(tmp_path, runs).items()} == {
        "1": False,
        "2": False,
        "3": True,
    }


def test_the_whole_class_with_its_times_replaces_a_wrong_file_of_times(tmp_path):
    sent, header = {"q_1_901_": "a", "t_LATE_2_902_": "b"}, "canvas,submitted\n"
    runs = [run(sent, times=f"{header}1,2024-03-20"), run(sent, whole_class=True, times=f"{header}2,2024-03-11")]
    assert [bool(arrival.submitted) for _, arrival in play(tmp_path, runs).values()] == [False, True]


def test_the_right_worksheet_replaces_another_assignments():
    def rows(participant):
        return [Enrolled(Person(participant, "Ada Quill", {IdKind.MOODLE: participant, IdKind.EMAIL: "ada@x"}))]

    assert Enrolment(rows("2"), rows("1"), []).roster == rows("2")


def test_a_brightspace_id_stays_with_its_student_and_not_with_a_namesake(tmp_path):
    sent, header = {"31872-20455 - Bo Tran - Mar 4, 2024 915 PM/": "a"}, "username,name\n"
    runs = [run(sent, f"{header}btran,Bo Tran"), run(sent, f"{header}btran2,Bo Tran", whole_class=True)]
    assert play(tmp_path, runs)["31872"][1].person.ids[IdKind.LOGIN] == "btran"
