import subprocess
import sys
import tarfile
import zipfile

from support import REPOSITORY


def test_wheel_and_sdist_hold_the_framework_and_nothing_of_the_course(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-d", tmp_path], cwd=REPOSITORY, check=True)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel, tarfile.open(*tmp_path.glob("*.tar.gz")) as sdist:
        in_wheel = wheel.namelist()
        folders_in_sdist = {name.split("/")[1] for name in sdist.getnames() if name.count("/") > 1}
    assert {name.split("/")[0] for name in in_wheel if ".dist-info/" not in name} == folders_in_sdist == {"grader"}
    assert {"grader/templates/feedback.html", "grader/templates/starter/private/linear.py"} <= set(in_wheel)
