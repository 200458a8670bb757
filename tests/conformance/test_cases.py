"""Emberwheel passes its own suite."""

from pathlib import Path

import pytest

from emberwheel.base.errors import EmberwheelError
from emberwheel.conformance.compare import mismatches
from emberwheel.conformance.suite import published_suite, read_file
from emberwheel.dice.sources import stream_faces
from emberwheel.operations.library import resolve

SUITE = published_suite()
# What our API promises and the rules do not say, so that no other tool is held to it.
INTERFACE = read_file(Path(__file__).with_name("fixtures") / "interface.json")
CASES = SUITE.cases + INTERFACE.cases


def faults_of(case):
    try:
        got = {"expect": resolve(case.operation, case.request, faces=case.faces)}
    except EmberwheelError as refusal:
        got = {"refusal": refusal.problem()}
    wanted = case.model_dump(include={"expect", "refusal"}, exclude_unset=True)
    if wanted.keys() != got.keys():
        return [got]
    return list(mismatches(wanted, got))


@pytest.mark.parametrize("operation", sorted({case.operation for case in CASES}))
def test_emberwheel_conforms(operation):
    faults = [(case.id, faults_of(case)) for case in CASES if case.operation == operation]
    assert not any(found for _, found in faults), "\n".join(f"{id}: {f}" for id, f in faults if f)


@pytest.mark.parametrize("vector", SUITE.vectors, ids=lambda vector: vector.id)
def test_a_seed_gives_its_faces(vector):
    assert stream_faces(vector.seed, vector.stream, len(vector.faces)) == list(vector.faces)
