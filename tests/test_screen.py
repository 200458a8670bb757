"""The manual's pages about the screen are true."""

import re

from emberwheel.operations.registry import OPERATIONS
from emberwheel.tables.catalog import TABLES
from tests.support.checkout import read

ROWS = re.findall(r"^\| .+ \| (`.+`) \|(.*)\|$", read("docs/screen.md"), re.MULTILINE)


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
