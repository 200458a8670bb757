"""What the tests of installing and deploying share."""

import shutil
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from tests.support.checkout import ROOT, read
from tests.support.programs import check_allowed, unavailable

PROJECT = tomllib.loads(read("pyproject.toml"))
REQUIREMENTS = {
    canonicalize_name(each.name): each
    for each in map(Requirement, PROJECT["project"]["dependencies"])
}


def uv():
    check_allowed("uv")
    found = shutil.which("uv", path=ROOT / ".tools/bin")
    return found or unavailable("uv is not in .tools. Get it with: scripts/install")


def assert_whole(server):
    """Asks for one thing from each kind of file that the package must carry."""
    for page in ("/", "/docs"):
        assert "<script" in server.get(page, headers={"accept": "text/html"}).text, page
    for file in ("docs.js", "swagger-ui-bundle.js", "samples/wren.char"):
        assert server.get(f"/static/{file}").status_code == 200
    result = server.call("tests", {"ability": "B2", "obstacle": 2, "faces": [4, 6]})
    assert result["passed"]
    assert server.call("receipts/verify", {"receipt": result["audit"]["receipt"]})["valid"]
    assert server.get("/v1/reference/obstacles").json()["rows"]
    assert server.get("/v1/conformance/suite").json()["cases"]
    rolled = server.graphql(
        "mutation($input: TestInput!) { test(input: $input) { successes dice { face } } }",
        {"input": {"ability": "B2", "obstacle": 2, "faces": [3, 6]}},
    )
    assert rolled.json() == {"data": {"test": {"successes": 1, "dice": [{"face": 3}, {"face": 6}]}}}
    assert server.graphql("{ nothing }").json()["errors"][0]["extensions"]["code"]
    assert server.post("tests", {"ability": "Q2"}).status_code == 422
    assert "emberwheel_" in server.get("/metrics").text
