"""`scripts/test-quick` leaves out just the tests that need another program."""

import os
import subprocess
import sys

import pytest
from tests.support.checkout import ROOT

SAMPLE = """
import pytest
from tests.support import programs
from tests.support.processes import Server
from tests.support.programs import require

def helper():
    return [require(name) for name in ["sh"]]

class Replica(Server):
    pass

@pytest.fixture
def inner():
    return helper()

@pytest.fixture
def outer(inner):
    pass

def test_plain(tmp_path): pass
def test_by_call(): require("sh")
def test_by_module(): programs.require("sh")
def test_by_helper(): helper()
def test_by_fixture(outer): pass
def test_by_class(tmp_path): Replica(tmp_path).start()

@pytest.mark.parametrize("find", [helper])
def test_by_parameter(find): find()

def test_hidden(request): request.getfixturevalue("inner")
"""


@pytest.fixture(scope="module")
def quick_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("selection")
    (folder / "tests").mkdir()
    (folder / "tests/test_sample.py").write_text(SAMPLE)
    command = [sys.executable, "-m", "pytest", "-v", "-m", "not programs"]
    command += ["--import-mode=importlib", "-p", "tests.support.selection"]
    alone = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=folder, env=alone, capture_output=True, text=True).stdout


def test_a_need_is_found_by_any_way_that_names_it(quick_run):
    assert "test_plain PASSED" in quick_run
    assert "6 deselected" in quick_run
    assert "test_by_" not in quick_run


def test_a_hidden_need_fails_and_says_the_cure(quick_run):
    assert "test_hidden FAILED" in quick_run
    assert "@pytest.mark.programs" in quick_run
