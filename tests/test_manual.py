import json
import re
import subprocess
from pathlib import Path

from emberwheel.base.errors import ERRORS
from emberwheel.operations.library import resolve
from tests.support.programs import require

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def cut_to(shown, whole):
    if isinstance(shown, dict):
        return {key: cut_to(value, whole[key]) for key, value in shown.items()}
    return whole


def test_the_readmes_examples_give_what_it_shows(server):
    require("curl")
    commands = [block for block in blocks("README.md", "sh") if block.startswith("curl")]
    answers = []
    for command, shown in zip(commands, map(json.loads, blocks("README.md", "json")), strict=True):
        pasted = command.replace("http://127.0.0.1:8000", f"--noproxy '*' {server.url}")
        answers.append(json.loads(subprocess.check_output(["sh", "-c", pasted])))
        assert cut_to(shown, answers[-1]) == shown
    assert server.get(answers[0]["audit"]["link"]).json()["valid"]


def test_the_effects_example():
    request, shown = map(json.loads, blocks("docs/api.md", "json"))
    [effect] = resolve("tests", request)["effects"]
    assert {key: value for key, value in effect.items() if value is not None} == shown


def test_every_error_code_is_listed_with_its_status():
    page = (ROOT / "docs/api.md").read_text()
    for code, error in ERRORS.items():
        assert re.search(rf"^\| {error.status} \| [^|]*`{code}`", page, re.MULTILINE), code


def test_every_link_leads_somewhere_and_every_page_is_listed():
    pages = sorted((ROOT / "docs").glob("*.md"))
    for page in [ROOT / "README.md", *pages]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in pages if f"(docs/{page.name})" not in readme] == []
