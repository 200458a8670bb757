"""One burst of load from wrk."""

import json
import subprocess
from typing import Any, NamedTuple

from bench.harness import HERE, Failed, program


class Load(NamedTuple):
    port: int
    path: str
    body: Any
    """JSON to POST, or None for a GET."""
    marker: str
    """A text that only a right answer holds."""
    calls: int = 1
    """The calls in one request. Each must leave the marker."""


class Sample(NamedTuple):
    rate: float
    """Calls a second."""
    p50: float
    p99: float
    """Milliseconds for a whole request."""


def burst(load, seconds, connections, folder):
    """Raises `Failed` unless every answer is right."""
    command = [program("wrk"), "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "30s"]
    command += ["-s", HERE / "check.lua", f"http://127.0.0.1:{load.port}{load.path}"]
    command += ["--", load.marker, str(load.calls)]
    if load.body is not None:
        command.append(folder / "body.json")
        command[-1].write_text(json.dumps(load.body, separators=(",", ":")))
    done = subprocess.run(
        command, capture_output=True, errors="replace", timeout=seconds + 60, check=False
    )
    _, found, result = done.stdout.partition("RESULT\t")
    if not found:
        raise Failed(f"wrk failed: {done.stderr or done.stdout}")
    *numbers, first_wrong = result.split("\t", 6)
    answers, microseconds, p50, p99, lost, wrong = map(float, numbers)
    if lost or wrong or not answers:
        raise Failed(
            f"{load.path}: {answers:.0f} answers, {wrong:.0f} of them wrong, and {lost:.0f} "
            f"requests lost. {first_wrong.strip()}"
        )
    return Sample(answers * load.calls / microseconds * 1e6, p50 / 1000, p99 / 1000)
