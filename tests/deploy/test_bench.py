"""The benchmark's harness. Nothing here asserts a speed."""

import subprocess
import sys
from argparse import Namespace

import pytest
from bench.harness import Failed
from bench.report import report
from bench.traffic import TEST
from bench.wrk import Load, Sample, burst
from tests.support.checkout import ROOT
from tests.support.programs import require

HALF_GOOD = {"requests": [{"operation": "tests", "request": each} for each in (TEST, {})]}


def test_a_short_run_reports_the_measures_that_were_asked_for():
    require("wrk")
    options = [
        "--only",
        "graphql",
        "odds",
        "memory",
        "--seconds",
        "1",
        "--rounds",
        "1",
        "--requests",
        "500",
    ]
    done = subprocess.run(
        [sys.executable, "-m", "bench", *options],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for row in ("GraphQL test, share of the echo", "than icepool", "after 500 varied requests"):
        assert row in done.stdout
    assert "REST test" not in done.stdout


@pytest.mark.parametrize(
    ("path", "body", "marker", "calls", "cause"),
    [
        ("/v1/tests", {}, "{", 1, "422"),
        ("/graphql", {"query": "{ nothing }"}, "{", 1, '200 {"errors"'),
        ("/v1/receipts/verify", {"receipt": "a.b.c"}, '"valid":true', 1, '"valid":false'),
        ("/v1/batch", HALF_GOOD, '"receipt":', 2, '200 {"results"'),
    ],
)
def test_a_wrong_answer_fails_the_run(server, tmp_path, path, body, marker, calls, cause):
    require("wrk")
    with pytest.raises(Failed, match=cause):
        burst(Load(server.port, path, body, marker, calls), 1, 1, tmp_path)


def test_medians_are_held_against_their_targets():
    speed = {
        "echo": [Sample(rate, 1, 2) for rate in (900, 1000, 5000)],
        "rest": [Sample(rate, 3, 4) for rate in (10, 360, 400)],
    }
    options = Namespace(rounds=3, seconds=1, connections=16)
    text = report(options, speed, None, {0: 70, 50: 91, 100: 95})
    assert "| REST test, share of the echo | 0.36 | 0.3: met | 0.45: short by 20.0% |" in text
    assert "| 95.0 | under 120: met | under 90: over by 5.0 |" in text
    assert "| 4.0 | under 1: over by 3.0 |" in text
