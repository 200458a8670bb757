"""The suite keeps up with the rules. The loader itself refuses a repeated id."""

from collections import Counter

from emberwheel.conformance.suite import published_suite
from emberwheel.tables.rulebook import RULES

SUITE = published_suite()
CITED = {rule for case in SUITE.cases for rule in case.rules}


def test_every_rule_has_a_case():
    assert sorted(RULES.rows.keys() - {rule.id for rule in CITED}) == []


def test_every_cited_rule_has_todays_standing():
    today = {(row.key, row.standing) for row in RULES}
    assert sorted({(rule.id, rule.standing) for rule in CITED} - today) == []


def test_no_description_repeats():
    descriptions = Counter(each.description for each in (*SUITE.cases, *SUITE.vectors))
    assert [text for text, count in descriptions.items() if count > 1] == []
