"""What users keep must work in every later release. Never edit the files under kept/.

Their key was made for these tests alone, and signs nothing else.
"""

import json
from pathlib import Path

import pytest
from tests.support.calls import Local, claims

from emberwheel.audit.keys import read_jwks
from emberwheel.audit.receipts import DiceSource
from emberwheel.base.budget import Budget
from emberwheel.operations.registry import OPERATIONS
from emberwheel.operations.verify import verify
from emberwheel.version import RULES_VERSION

FORMATS = sorted((Path(__file__).parent / "kept").iterdir())


def read(folder, name):
    return json.loads((folder / name).read_text())


KEPT = [(folder, *kept) for folder in FORMATS for kept in read(folder, "receipts.json").items()]


@pytest.mark.parametrize(("folder", "kind", "receipt"), KEPT, ids=[kind for _, kind, _ in KEPT])
def test_a_kept_receipt_verifies_with_its_public_key_alone(folder, kind, receipt):
    checked = verify(receipt, read_jwks(read(folder, "jwks.json")), OPERATIONS, Budget())
    assert (checked.valid, checked.request) == (True, claims(receipt)["request"])
    assert not checked.outcome_differs or checked.rules_version < RULES_VERSION


def test_every_source_and_every_rolling_operation_has_a_kept_receipt():
    kept = [claims(receipt) for *_, receipt in KEPT]
    for continued in (False, True):
        assert {each["source"] for each in kept if ("parent" in each) == continued} == set(
            DiceSource
        )
    assert {each["operation"] for each in kept} == {n for n, o in OPERATIONS.items() if o.rolls}


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_kept_key_file_derives_the_same_dice(folder):
    local = Local((folder / "test-only-key.txt").read_text())
    assert local.keys.jwks() == read(folder, "jwks.json")
    for call in read(folder, "derived.json"):
        audit = local.call(call["operation"], call["request"], **call["context"])["audit"]
        assert (audit["id"], audit["draws"]) == (call["id"], call["draws"])
