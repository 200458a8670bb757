"""What a person would do on the playground."""

import json
import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect


def field(page, pointer):
    return page.locator(f'[name="{pointer}"]')


def fill(page, **values):
    """Unfolds every group, and types into the fields named, with `__` for a slash."""
    page.locator("details.group").evaluate_all("(all) => all.forEach((each) => each.open = true)")
    for name, value in values.items():
        field(page, "/" + name.replace("__", "/")).fill(str(value))


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def card(page, name):
    return page.locator(f'[aria-label="{name}"].card')


def error_beside(page, pointer):
    return page.locator(f"#{field(page, pointer).get_attribute('aria-describedby')}")


def copied(scope, what):
    press(scope, f"Copy {what}")
    expect(scope.locator(".share [role=status]")).to_have_text(f"Copied the {what}.")
    return scope.page.evaluate("navigator.clipboard.readText()")


def run_in_shell(command, folder, **variables):
    if not shutil.which("curl"):
        assert not os.environ.get("CI"), "CI needs curl"
        pytest.skip("needs curl: install it with your package manager")
    environment = {"PATH": os.environ["PATH"], **variables}
    done = subprocess.run(
        ["sh", "-c", command], cwd=folder, env=environment, capture_output=True, check=True
    )
    return json.loads(done.stdout)


def run_graphql(server, document, variables=None):
    answer = server.graphql(document, variables).json()
    assert "errors" not in answer, answer
    [result] = answer["data"].values()
    return result


def drop(page, *paths):
    """Drags files from disk through the browser's own input, as a file manager would."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": step, "x": 150, "y": 300, "data": data})


def calls_to(page, path):
    calls = []
    page.on("request", lambda request: request.url.endswith(path) and calls.append(request))
    return calls
