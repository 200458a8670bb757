"""A reader who has met a rule's constant in one file can trust its name in another."""

import re
from collections import defaultdict
from pathlib import Path

import emberwheel

PACKAGE = Path(emberwheel.__file__).parent


def test_a_name_means_one_rule():
    meanings = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        for name, rule in re.findall(r'^(\w+) = Rule\("(.+)"\)', source, re.MULTILINE):
            meanings[name].add(rule)
    assert meanings["SPELL_TAX"] == {"spell.tax"}
    assert {name: rules for name, rules in meanings.items() if len(rules) > 1} == {}
