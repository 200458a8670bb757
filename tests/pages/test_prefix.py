"""The pages under a path prefix. `visit` fails a test on any request that leaves the prefix."""

from types import SimpleNamespace

import pytest
from bench.harness import Workshop
from playwright.sync_api import expect
from tests.pages.using import card, copied, press
from tests.support.prefixed import start_prefixed


@pytest.mark.parametrize("how", ["mounted", "stripped"])
def test_a_player_rolls_verifies_and_explores(visit, how):
    with Workshop() as workshop:
        site = SimpleNamespace(url=start_prefixed(how, workshop))
        page = visit("/", on=site)
        press(page, "Roll the test")
        link = copied(card(page, "Roll"), "verify link")
        assert link.startswith(f"{site.url}/v1/receipts?")
        page.goto(link)
        expect(page.locator("body")).to_contain_text("Genuine")

        page.goto(f"{site.url}/graphql")
        expect(page.locator("#query")).not_to_have_value("")
        press(page, "Run")
        expect(page.locator("#answer")).to_contain_text('"receipt": "ey')

        page.goto(f"{site.url}/docs")
        operation = page.locator("#operations-Tests-test")
        operation.locator(".opblock-summary-control").click()
        press(operation, "Execute")
        expect(operation.locator(".live-responses-table .response")).to_contain_text("receipt")
        page.close()
