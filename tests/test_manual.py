import json
import re
import subprocess

from emberwheel.base.errors import ERRORS
from emberwheel.operations.library import resolve
from tests.support.checkout import ROOT, blocks, read
from tests.support.programs import require

README, API = read("README.md"), read("docs/api.md")


def cut_to(shown, whole):
    if isinstance(shown, dict):
        return {key: cut_to(value, whole[key]) for key, value in shown.items()}
    return whole


def test_the_readmes_examples_give_what_it_shows(server):
    require("curl")
    commands = [block for block in blocks(README, "sh") if block.startswith("curl")]
    answers = []
    for command, shown in zip(commands, map(json.loads, blocks(README, "json")), strict=True):
        pasted = command.replace("http://127.0.0.1:8000", f"--noproxy '*' {server.url}")
        answers.append(json.loads(subprocess.check_output(["sh", "-c", pasted])))
        assert cut_to(shown, answers[-1]) == shown
    assert server.get(answers[0]["audit"]["link"]).json()["valid"]


def test_the_effects_example():
    request, shown = map(json.loads, blocks(API, "json"))
    [effect] = resolve("tests", request)["effects"]
    assert {key: value for key, value in effect.items() if value is not None} == shown


def test_every_error_code_is_listed_with_its_status():
    for code, error in ERRORS.items():
        assert re.search(rf"^\| {error.status} \| [^|]*`{code}`", API, re.MULTILINE), code


def test_every_link_leads_somewhere_and_every_page_is_listed():
    pages = sorted((ROOT / "docs").glob("*.md"))
    for page in [ROOT / "README.md", *pages]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    assert [page.name for page in pages if f"(docs/{page.name})" not in README] == []
