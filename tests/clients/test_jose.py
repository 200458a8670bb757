"""What the manual tells those who check receipts with joserfc."""

import pytest
from joserfc import jws
from joserfc.errors import BadSignatureError, SecurityWarning, UnsupportedAlgorithmError
from joserfc.jwk import KeySet
from tests.support.calls import Local, claims, encode
from tests.support.checkout import blocks, read

TEST = {"ability": "B2", "obstacle": 2}


@pytest.fixture
def signed():
    local = Local()
    receipt = local.call("tests", {**TEST, "faces": [4, 1]})["audit"]["receipt"]
    return local, receipt, local.keys.jwks()


def test_the_manuals_function_takes_only_a_genuine_receipt(signed):
    local, receipt, jwks = signed
    [source] = (each for each in blocks(read("docs/receipts.md"), "python") if "joserfc" in each)
    exec(source, example := {})  # Any warning that it leaves unsilenced fails the test.
    check = example["signed_claims"]
    assert check(receipt, jwks)["draws"] == {"pool": "41"}

    header, _, signature = receipt.split(".")
    forged = encode(claims(receipt) | {"draws": {"pool": "66"}})
    with pytest.raises(BadSignatureError):
        check(f"{header}.{forged}.{signature}", jwks)
    ticket = local.call("tickets", {"operation": "tests", "request": TEST})["ticket"]
    with pytest.raises(ValueError, match="not a receipt"):
        check(ticket, jwks)


def test_joserfc_needs_the_algorithm_named_and_then_warns(signed):
    _, receipt, jwks = signed
    keys = KeySet.import_key_set(jwks)
    for algorithms in (None, ["Ed25519"]):
        with pytest.raises(UnsupportedAlgorithmError):
            jws.deserialize_compact(receipt, keys, algorithms)
    with pytest.warns(SecurityWarning, match="RFC 9864"):
        jws.deserialize_compact(receipt, keys, ["EdDSA"])
