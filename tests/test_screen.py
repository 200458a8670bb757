"""The manual's pages about the screen are true."""

import doctest
import re
from pathlib import Path

import pytest

from emberwheel.operations.registry import OPERATIONS
from emberwheel.tables.catalog import TABLES

DOCS = Path(__file__).parents[1] / "docs"
PAGES = ["play.md", "wounds.md", "combat.md", "burn-up.md"]
ROWS = re.findall(r"^\| .+ \| (`.+`) \|(.*)\|$", (DOCS / "screen.md").read_text(), re.MULTILINE)


def named_in(column):
    return {name for row in ROWS for name in re.findall("`(.+?)`", row[column])}


def test_the_map_names_every_table_and_no_other():
    assert named_in(0) == TABLES.keys()


def test_the_map_names_every_rule_of_the_two_games_and_no_other():
    games = "emberwheel.rules.", "emberwheel.burnup."
    rules = {
        name for name, each in OPERATIONS.items() if each.function.__module__.startswith(games)
    }
    assert named_in(1) == rules


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page):
    failed, attempted = doctest.testfile(str(DOCS / page), module_relative=False)
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", ["play.md", "combat.md"])
def test_every_path_is_an_operation(page):
    paths = set(re.findall(r"`(?:/v1/)?([a-z-]+/[a-z-]+)`", (DOCS / page).read_text()))
    assert paths
    assert paths <= OPERATIONS.keys()
