import os
import tempfile

import pytest

from grader.workspace import Workspace, remove_abandoned


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def test_only_abandoned_workspaces_are_removed(tmp_path):
    live = Workspace()
    abandoned, link, other = (tmp_path / name for name in (f"{live.path}x", f"{live.path}y", "grader-notes"))
    (abandoned / "lane").mkdir(parents=True)
    (other / "kept").mkdir(parents=True)
    link.symlink_to(other)
    remove_abandoned()
    assert os.path.isdir(live.path) and (link / "kept").exists() and not abandoned.exists()
    live.close()
    assert set(tmp_path.iterdir()) == {link, other}
