from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

PATIENCE_MS = 30_000  # For a hang, not a measure of speed.
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def visit(browser, server):
    """Opens a page. The test fails on a console error, a CSP violation or an outside request.

    Chromium logs every refusal as an error, so a test names the statuses that it expects.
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
            expected = any(f"status of {status}" in message.text for status in refusals)
            if message.type == "error" and not expected:  # CSP violations are among these.
                faults.append(message.text)

        def requested(request):
            url = urlsplit(request.url)
            if url.scheme not in ("data", "blob") and f"{url.scheme}://{url.netloc}" != on.url:
                faults.append(f"requested {request.url}")

        context.on("console", logged)
        context.on("request", requested)
        context.on("weberror", lambda thrown: faults.append(thrown.error.stack))
        page = context.new_page()
        policy = page.goto(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
