"""Standard generators make clients from the published schemas, and those call a real server."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from tests.support.programs import require

ROOT = Path(__file__).parents[2]


def run(folder, program, *arguments):
    command = [require(program), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    require("node")
    folder = tmp_path_factory.mktemp("clients") / "typescript"
    leftovers = shutil.ignore_patterns("node_modules", "generated", "dist")
    shutil.copytree(Path(__file__).with_name("typescript"), folder, ignore=leftovers)
    shutil.copy(ROOT / "openapi/openapi.json", folder)
    shutil.copy(ROOT / "schema/schema.graphql", folder)
    [example] = re.findall(r"```ts\n(.*?)```", (ROOT / "docs/clients.md").read_text(), re.DOTALL)
    (folder / "manual.ts").write_text(example.replace('"http://127.0.0.1:8000"', "process.argv[2]"))
    run(folder, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
    run(folder, "npm", "run", "build")
    yield folder
    shutil.rmtree(folder / "node_modules")


@pytest.mark.parametrize("client", ["rest", "graphql"])
def test_a_generated_client(built, server, client):
    shown = run(built, "node", f"dist/{client}.js", server.url)
    assert shown.startswith("B4 at Ob 3: passed with 3 successes")


def test_the_manuals_example(built, server):
    assert run(built, "node", "dist/manual.js", server.url).startswith("B4 at Ob 3: ")
