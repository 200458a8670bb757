"""Emberwheel passes its own suite."""

from pathlib import Path

import pytest

from emberwheel.base.errors import EmberwheelError
from emberwheel.conformance.compare import mismatches
from emberwheel.conformance.suite import published_suite, read_file
from emberwheel.dice.sources import stream_faces
from emberwheel.operations.library import resolve
from emberwheel.tables.rulebook import RULES

SUITE = published_suite()
# What our API promises and the rules do not say, so that no other tool is held to it.
INTERFACE = read_file(Path(__file__).with_name("fixtures") / "interface.json")


@pytest.mark.parametrize("case", SUITE.cases + INTERFACE.cases, ids=lambda case: case.id)
def test_emberwheel_conforms(case):
    cited = {rule.id: rule.standing for rule in case.rules}
    assert cited == {id: RULES[id].standing for id in cited}
    try:
        got = {"expect": resolve(case.operation, case.request, faces=case.faces)}
    except EmberwheelError as refusal:
        got = {"refusal": refusal.problem()}
    wanted = case.model_dump(include={"expect", "refusal"}, exclude_unset=True)
    assert list(mismatches(wanted, got)) == [], got


@pytest.mark.parametrize("vector", SUITE.vectors, ids=lambda vector: vector.id)
def test_a_seed_gives_its_faces(vector):
    assert stream_faces(vector.seed, vector.stream, len(vector.faces)) == list(vector.faces)
