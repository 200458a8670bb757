"""`emberwheel serve`, installed as a user would, and run outside the checkout."""

import shutil
import sys

import pytest
from tests.deploy.tools import assert_whole, uv
from tests.support.checkout import ROOT, run
from tests.support.programs import require

SOURCES = [
    "openapi",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    "NOTICE",
    ".gitignore",
    "service",
    "schema",
]


def wheel(folder):
    # By way of the source archive, which must therefore be whole too.
    run(uv(), "build", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree, so that what is not committed yet is tested too."""
    folder.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"]
    git = [require("git"), "-C", folder, *(part for each in settings for part in ("-c", each))]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-verify", "-m", "Emberwheel")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_everything(source, tmp_path, start_server, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    home = tmp_path / "environment"
    run(uv(), "venv", "--python", sys.executable, home, cwd=tmp_path)
    run(uv(), "pip", "install", "--python", home, source(tmp_path / "source"), cwd=tmp_path)
    shutil.rmtree(tmp_path / "source")
    assert_whole(start_server(command=[home / "bin/emberwheel"]))
