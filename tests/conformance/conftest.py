import argparse
import json

import pytest

from emberwheel.cli import conformance


@pytest.fixture
def conform(capsys):
    """Runs `emberwheel conformance`, and gives its exit code and its output."""

    def run(*arguments):
        parser = argparse.ArgumentParser()
        conformance.configure(parser)
        code = conformance.run(parser.parse_args([str(argument) for argument in arguments]))
        output = capsys.readouterr().out
        return code, json.loads(output) if "--json" in arguments else output

    return run


@pytest.fixture
def case_file(tmp_path):
    """Writes cases, each given as its changes to a roll that has one success."""

    def write(*changes):
        cases = [
            {
                "id": f"case-{number}",
                "description": f"Case number {number}",
                "operation": "rolls",
                "request": {"pool": "B2"},
                "faces": [4, 1],
                "expect": {"successes": 1},
                "rules": [{"id": "dice.successes", "standing": "known"}],
                **change,
            }
            for number, change in enumerate(changes)
        ]
        cases = [{key: value for key, value in case.items() if value is not None} for case in cases]
        path = tmp_path / "cases.json"
        path.write_text(json.dumps({"format": 1, "subject": "mine", "cases": cases}))
        return path

    return write
