"""Issuing papers, and telling whose a sheet is."""

import shutil

import pypdf
import pytest
import yaml
from downloads import write_zip
from openpyxl import load_workbook
from sittings import CODE, ESSAY, RECTANGLE, WORDS, Sitting
from support import edit, write_files

CALENDAR = "title: Small\ntimezone: UTC\ndue: {exam: 2024-03-01}\nlate: {percent_per_day: 50}"


@pytest.fixture
def sitting(tmp_path, no_pdfs):
    made = Sitting.of(tmp_path, RECTANGLE)
    made.release("--spares", "2")
    return made


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.*") if path.is_file()}


def test_keys_earn_every_automatic_point_and_students_files_hold_none(tmp_path):
    sitting = Sitting.of(tmp_path, RECTANGLE, WORDS, ESSAY, CODE)
    sitting.release()
    own = tmp_path / "papers/students/ada"
    assert sorted(files_in(own)) == ["answers.yaml", "paper.html", "paper.pdf"]
    key, pages = sitting.key("ada"), [page.extract_text() for page in pypdf.PdfReader(own / "paper.pdf").pages]
    assert all("Ada Quill" in page and key["paper"] in page for page in pages)
    seen = "".join(pages) + (own / "paper.html").read_text() + (own / "answers.yaml").read_text()
    secrets = [
        key["1b"],
        "composite",
        "Because",
        "Gives a cause",
        "Not the edge",
        "Multiply to get",
        key["4a"].split("\n")[1],
    ]
    assert [secret for secret in secrets if secret in seen] == []
    assert len({sitting.key(student)["paper"] for student in ("ada", "bo", "cy")}) == 3

    sitting.do("grade", "exam", tmp_path / "papers/keys")
    assert [sitting.rows["bo"][column] for column in ("score", "status", "maths", "words", "prose", "coding")] == [
        *("", "pending", "5", "3", "", "2")
    ]
    sitting.do("grade", "exam", tmp_path / "papers/students")
    assert set(sitting.outcomes("bo").values()) == {"not attempted"}
    assert sitting.rows["bo"]["score"] == "0"


def test_a_paper_depends_on_the_secret_and_the_id_alone(sitting, tmp_path):
    twin = Sitting.of(tmp_path / "twin", RECTANGLE, roster="student\nzed\nbo\n")
    stranger = Sitting.of(tmp_path / "stranger", RECTANGLE, secret="1" * 64)
    twin.release(), stranger.release()
    assert twin.key("bo") == sitting.key("bo") != stranger.key("bo")


def test_what_was_issued_outlives_its_generator(sitting):
    before = files_in(sitting.folder / "papers/students")
    shutil.rmtree(sitting.course / "questions")
    assert "3 had been issued before" in sitting.release(out="again")
    assert files_in(sitting.folder / "again/students") == before
    sitting.hand_in({"ada": sitting.key("ada")})
    assert sitting.grades() == {"ada": "5"}


def test_a_reissued_paper_has_a_new_code_and_the_old_one_still_counts(sitting):
    edit(sitting.course / "questions/maths/rectangle.py", "21, 99", "31, 99")
    sitting.release("--reissue", out="new")
    assert sitting.key("ada", "new")["paper"] != sitting.key("ada")["paper"]
    unnamed = sitting.key("cy") | {"paper": ""}
    sitting.hand_in({"ada": sitting.key("ada"), "bo": sitting.key("bo", "new"), "cy": unnamed})
    assert sitting.grades() == {"ada": "5", "bo": "5"}
    assert "names no paper" in sitting.rows["cy"]["attention"]


def test_another_students_sheet_is_held_and_its_owner_is_named_to_staff_only(sitting):
    sitting.hand_in({"ada": sitting.key("bo"), "cy": sitting.key("cy") | {"paper": sitting.key("cy")["paper"].lower()}})
    assert sitting.grades() == {"cy": "5"}
    assert "Bo Ng" in sitting.rows["ada"]["attention"]
    assert "Bo Ng" not in sitting.page("ada") + str(sitting.result("ada"))
    sitting.do("assign", "exam", "Ada Quill", sitting.key("bo")["paper"])
    assert sitting.grades()["ada"] == "5"
    sitting.do("assign", "exam", "ada", sitting.key("ada")["paper"])
    assert float(sitting.grades()["ada"]) < 4


def test_a_spare_counts_once_it_is_assigned(sitting):
    code = min(path.name for path in (sitting.folder / "papers/spares").iterdir())
    sheet = sitting.key(code, keys="spare-keys")
    sitting.hand_in({"ada": sheet, "dee": sheet})
    assert sitting.grades() == {}
    assert "Did you mean" in sitting.refusal("assign", "exam", "ada", code[:-1])
    sitting.do("assign", "exam", "dee", code)
    assert sitting.grades() == {"dee": "5"}
    sitting.do("assign", "exam", "dee", "clear")
    assert sitting.grades() == {}


def test_a_resit_has_other_numbers_and_outlasts_the_first_download(sitting):
    sitting.hand_in({"ada": sitting.key("ada") | {"1a": "", "1b": ""}, "bo": sitting.key("bo")})
    write_files(sitting.folder, {"roster.csv": "student\nada\n"})
    sitting.release("--resit", out="resit")
    assert sitting.key("ada", "resit")["1b"] != sitting.key("ada")["1b"]
    sitting.hand_in({"ada": sitting.key("ada", "resit")}, name="resat")
    assert "keeps it" in sitting.do("grade", "exam", sitting.folder / "sheets")
    assert sitting.grades() == {"ada": "5", "bo": "5"}


def test_a_resit_is_not_late_for_the_first_deadline(tmp_path, no_pdfs):
    sitting = Sitting.of(tmp_path, RECTANGLE, settings=CALENDAR)
    sitting.release()
    assert "--due" in sitting.refusal(
        "release", "exam", "--roster", tmp_path / "roster.csv", "--out", tmp_path, "--resit"
    )
    sitting.hand_in({"bo": sitting.key("bo")}, "--times", times_in(tmp_path, "bo,2024-03-02 10:00"), name="first")
    sitting.release("--resit", "--due", "2024-06-01", out="resit")
    sitting.hand_in({"ada": sitting.key("ada", "resit")}, "--times", times_in(tmp_path, "ada,2024-06-01 10:00"))
    assert sitting.grades() == {"ada": "5", "bo": "2.5"}


def test_the_first_paper_cannot_be_answered_again_at_the_resit(sitting):
    sitting.hand_in({"ada": sitting.key("ada") | {"1a": "", "1b": ""}})
    sitting.release("--resit", out="resit")
    sitting.hand_in({"ada": sitting.key("ada"), "bo": sitting.key("bo")}, name="later")
    sitting.do("grade", "exam")
    assert sitting.grades() == {"bo": "5"}
    sitting.do("assign", "exam", "ada", sitting.key("ada")["paper"])
    assert sitting.grades()["ada"] == "5"


def test_a_held_resit_outlasts_the_first_download(sitting):
    sitting.hand_in({"ada": sitting.key("ada") | {"1a": "", "1b": ""}})
    sitting.release("--resit", "--spares", "1", out="resit")
    spare = next((sitting.folder / "resit/spares").iterdir()).name
    sitting.hand_in({"ada": sitting.key(spare, "resit", "spare-keys")}, name="later")
    sitting.do("grade", "exam", sitting.folder / "sheets")
    sitting.do("assign", "exam", "ada", spare)
    assert sitting.grades() == {"ada": "5"}


def test_a_resit_in_another_moodle_assignment_replaces_the_first_sitting(tmp_path, no_pdfs):
    columns = (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)"
    )
    sitting = Sitting.of(tmp_path, RECTANGLE)
    for id, flags, blank in [("11", [], {"1a": "", "1b": ""}), ("21", ["--resit"], {})]:
        write_files(tmp_path, {"roster.csv": f"{columns}\nParticipant {id},Ada Quill,aq@example.edu,Submitted,,5,-,-"})
        sitting.release(*flags, out=id)
        sheet = yaml.safe_dump(sitting.key(id, id) | blank)
        download = write_zip(tmp_path / f"{id}.zip", {f"Ada Quill_{id}_assignsubmission_file/answers.yaml": sheet})
        sitting.do("grade", "exam", download)
    assert sitting.grades() == {"21": "5"}
    assert "keeps it" in sitting.do("grade", "exam", tmp_path / "11.zip")
    assert sitting.grades() == {"21": "5"}


def test_one_leaked_key_among_real_sheets_is_flagged_and_kept(sitting):
    leaked = (sitting.folder / "papers/keys/ada/answers.yaml").read_text()
    sitting.hand_in({"ada": leaked, "bo": sitting.key("bo")})
    assert "the staff's key" in sitting.rows["ada"]["attention"]
    sitting.hand_in({"cy": sitting.key("cy")}, name="later")
    assert len(sitting.grades()) == 3


def times_in(folder, row):
    return write_files(folder, {"times.csv": f"student,submitted\n{row}"}) / "times.csv"


def test_assigning_settles_one_sheet_and_one_sitting(sitting):
    spare = min(path.name for path in (sitting.folder / "papers/spares").iterdir())
    unnamed = sitting.key("cy") | {"paper": "", "1c": ""}
    sitting.hand_in({"ada": sitting.key(spare, keys="spare-keys") | {"1c": ""}, "bo": sitting.key("cy"), "cy": unnamed})
    sitting.release("--resit", out="resit")
    sitting.do("assign", "exam", "ada", spare)
    sitting.do("assign", "exam", "bo", sitting.key("cy")["paper"])
    assert sitting.grades() == {"ada": "4", "bo": "5", "cy": "4"}
    sitting.hand_in({"ada": sitting.key("ada", "resit"), "bo": sitting.key("bo")}, name="later")
    assert sitting.grades() == {"ada": "5", "cy": "4"}
    typed = write_files(sitting.folder, {"typed.csv": f"student,paper,1a\nada,{spare},1"}) / "typed.csv"
    assert "keeps it" in sitting.do("grade", "exam", typed)
    assert sitting.grades()["ada"] == "5"


def test_an_id_in_another_letter_case_keeps_its_paper(sitting):
    write_files(sitting.folder, {"roster.csv": "student\nADA\n"})
    sitting.release(out="again")
    assert sitting.key("ADA", "again")["paper"] == sitting.key("ada")["paper"]
    sitting.hand_in({"ADA": sitting.key("ada")})
    assert sitting.grades() == {"ADA": "5"}


def test_the_keys_of_a_reissue_are_those_that_mark_it(sitting):
    generator = sitting.course / "questions/maths/rectangle.py"
    edit(generator, "width * height", "width * height + 1")
    sitting.do("grade", "exam", "--correct", "maths/rectangle")
    edit(generator, "width * height + 1", "width * height")
    sitting.release("--reissue", out="again")
    sitting.hand_in({"ada": sitting.key("ada", "again")})
    assert sitting.grades() == {"ada": "5"}


def test_practice_shares_no_numbers_with_the_exam_and_no_model_answer(tmp_path, no_pdfs):
    roster = "student\n" + "".join(f"s{number}\n" for number in range(40))
    sitting = Sitting.of(tmp_path, RECTANGLE, WORDS, ESSAY, roster=roster)
    edit(sitting.course / "questions/maths/rectangle.py", "rng.integers(21, 99) / 10, ", "7.5, ")
    assert "leave out" in sitting.release("--practice", "8")

    def numbers(pattern):
        return {page.read_text().split("It is ")[1].split("<")[0] for page in (tmp_path / "papers").glob(pattern)}

    assert numbers("practice/*/solutions.html").isdisjoint(numbers("students/*/paper.html"))
    solutions = (tmp_path / "papers/practice/8/solutions.html").read_text()
    assert "Multiply to get" in solutions
    assert "Because" not in solutions
    assert "Primes" not in solutions


def test_keys_never_stay_as_a_grade_nor_replace_one(sitting):
    sitting.do("grade", "exam", sitting.folder / "papers/keys")
    assert "Only the keys" in sitting.refusal("export", "exam")
    assert "No student's work" in sitting.refusal("term", "--out", sitting.folder / "term.csv")
    assert "Withdrew 2 keys" in sitting.hand_in({"ada": sitting.key("ada") | {"1c": ""}})
    assert "dry run" in sitting.do("grade", "exam", sitting.folder / "papers/keys")
    assert sitting.grades() == {"ada": "4"}


def test_sheets_come_through_an_lms_under_any_copys_name(tmp_path, no_pdfs):
    roster = (
        'Student,ID,SIS User ID,SIS Login ID,Section,Exam (9)\n"Quill, Ada",4821,17,aq,A,\n"Ng, Bo",4822,18,bn,A,\n'
    )
    sitting = Sitting.of(tmp_path, RECTANGLE, roster=roster)
    sitting.release()
    ada, bo = ("".join(f"{k}: {v}\n" for k, v in sitting.key(id).items()) for id in ("4821", "4822"))
    files = {"quillada_4821_1_answers (2).yaml.txt": ada.encode("utf-16"), "ngbo_4822_2_answers.yaml": bo}
    files["ngbo_4822_3_answers-1.yaml"] = "1a: 3"
    sitting.do("grade", "exam", write_zip(tmp_path / "download.zip", files))
    assert (sitting.rows["4821"]["score"], sitting.rows["4822"]["status"]) == ("5", "pending")
    sitting.do("export", "exam", "--into", tmp_path / "roster.csv")
    assert any(b"aq,A,5" in path.read_bytes() for path in (sitting.out / "upload").glob("*.csv"))


def test_staff_type_a_class_into_one_spreadsheet_which_a_new_release_keeps(tmp_path, no_pdfs):
    sitting = Sitting.of(tmp_path, RECTANGLE, ESSAY, settings=CALENDAR)
    sitting.release("--spares", "1")

    def type_in(name, rows):
        workbook = load_workbook(path := tmp_path / "papers" / name)
        for line, (student, key, essay) in enumerate(rows, 2):
            for column, value in {
                1: student,
                4: key["1a"].replace(".", ","),
                5: key["1b"],
                6: key["1c"],
                7: essay,
            }.items():
                workbook.active.cell(line, column, value)
        workbook.save(path)
        sitting.do("grade", "exam", path)

    type_in("class-answers.xlsx", [("ada", sitting.key("ada"), "-"), ("bo", sitting.key("bo"), None)])
    assert [sitting.rows[student]["status"] for student in ("ada", "bo", "cy")] == ["graded", "pending", "missing"]
    assert sitting.key("bo")["paper"] in sitting.marking_rows()[0]["answer"]
    spare = next((tmp_path / "papers/spares").iterdir()).name
    type_in("spare-answers.xlsx", [("cy", sitting.key(spare, keys="spare-keys"), "-")])
    assert sitting.grades() == {"ada": "5", "cy": "5"}

    typed = (tmp_path / "papers/class-answers.xlsx").read_bytes()
    sitting.release()
    assert [path.read_bytes() for path in tmp_path.glob("papers/earlier/*/class-answers.xlsx")] == [typed]


def test_a_release_that_fails_issues_nothing(sitting):
    write_files(sitting.folder, {"roster.csv": "student\ndee\n"})
    edit(sitting.course / "questions/maths/rectangle.md", "Its area?", r"$\nosuchcommand$")
    before = files_in(sitting.folder / "papers")
    sitting.refusal("release", "exam", "--roster", sitting.folder / "roster.csv", "--out", sitting.folder / "papers")
    assert files_in(sitting.folder / "papers") == before
    sitting.hand_in({"ada": sitting.key("ada")})
    assert "dee" not in sitting.rows


@pytest.mark.parametrize(("lms", "name"), [("moodle", "exam-moodle.xml"), ("Canvas", "exam-canvas.zip")])
def test_a_quiz_says_what_it_leaves_out(tmp_path, lms, name):
    said = Sitting.of(tmp_path, RECTANGLE, CODE).do("release", "exam", "--quiz", lms, "--out", tmp_path / "quiz")
    assert "coding/scale" in said
    assert (tmp_path / "quiz" / name).stat().st_size > 1000
