import json
import re

import pytest
from playwright.sync_api import expect

from emberwheel.operations.registry import OPERATIONS

PATIENCE_MS = 30_000  # For a hang, not a measure of speed.
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def actor_file(tmp_path):
    path = tmp_path / "mara.json"
    path.write_text(json.dumps(OPERATIONS["characters/import"].example))
    return path


@pytest.fixture
def visit(browser, server):
    """Opens a page. The test fails on a console error, a CSP violation or an outside request.

    Chromium logs every refusal as an error, so a test names the statuses that it expects, or
    the network's error.
    """
    contexts, faults = [], []

    def open_page(path, on=server, refusals=(), width=1280, **options):
        context = browser.new_context(
            base_url=on.url,
            viewport={"width": width, "height": 800},
            permissions=["clipboard-read", "clipboard-write"],
            reduced_motion="reduce",
            **options,
        )
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)

        def logged(message):
            expected = any(
                re.search(f"(status of |net::){each}", message.text) for each in refusals
            )
            if message.type == "error" and not expected:  # CSP violations are among these.
                faults.append(message.text)

        def requested(request):
            if not f"{request.url}/".startswith(("data:", "blob:", f"{on.url}/")):
                faults.append(f"requested {request.url}")

        context.on("console", logged)
        context.on("request", requested)
        context.on("weberror", lambda thrown: faults.append(thrown.error.stack))
        page = context.new_page()
        policy = page.goto(on.url + path if path.startswith("/") else path).headers[
            "content-security-policy"
        ]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
