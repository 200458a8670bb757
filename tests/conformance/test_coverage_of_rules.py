"""The suite keeps up with the rules. The loader itself refuses a repeated id."""

from collections import Counter

import pytest

from emberwheel.conformance.suite import published_suite
from emberwheel.operations.registry import OPERATIONS
from emberwheel.tables.rulebook import RULES

SUITE = published_suite()
CITED = {rule for case in SUITE.cases for rule in case.rules}
# A tool that takes one of these fields meets its rule.
RULE_OF_FIELD = {
    "advantage": "test.advantage",
    "helpers": "test.help",
    "forks": "test.who_forks test.fork",
    "boon": "artha.boon",
    "divine_inspiration": "artha.divine_inspiration",
    "after": "artha.once",
    "linked": "test.linked",
}
TESTING = {
    case.operation
    for case in SUITE.cases
    if case.id.startswith("through-") and "boon" in OPERATIONS[case.operation].request.model_fields
}


def test_every_rule_has_a_case():
    assert sorted(RULES.rows.keys() - {rule.id for rule in CITED}) == []


@pytest.mark.parametrize("operation", sorted(TESTING))
def test_a_shared_rule_has_cases_under_each_operation_that_takes_its_field(operation):
    about = {case.rules[0].id for case in SUITE.cases if case.operation == operation}
    fields = OPERATIONS[operation].request.model_fields.keys() & RULE_OF_FIELD.keys()
    assert [field for field in fields if about.isdisjoint(RULE_OF_FIELD[field].split())] == []


def test_every_cited_rule_has_todays_standing():
    today = {(row.key, row.standing) for row in RULES}
    assert sorted({(rule.id, rule.standing) for rule in CITED} - today) == []


def test_no_description_repeats():
    descriptions = Counter(each.description for each in (*SUITE.cases, *SUITE.vectors))
    assert [text for text, count in descriptions.items() if count > 1] == []
