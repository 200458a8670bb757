import subprocess
import sys

import pytest
from tests.support.processes import clean_environment
from tests.support.programs import check_allowed


@pytest.fixture
def emberwheel(tmp_path):
    """Runs the command in a folder of its own, checks its exit code, and allows no traceback."""
    check_allowed("the command")

    def run(*arguments, exits=0, input="", environment=(), stdout=subprocess.PIPE):
        done = subprocess.run(
            [sys.executable, "-m", "emberwheel", *arguments],
            input=input,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            cwd=tmp_path,
            env=clean_environment(tmp_path) | {"PYTHONIOENCODING": "utf-8"} | dict(environment),
            timeout=120,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == exits, done.stderr
        return done

    return run
