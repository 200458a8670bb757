import hashlib

import pytest
from tests.support.calls import Local, claims, decode, encode, faces_from

from emberwheel.audit.keys import generate_pem
from emberwheel.audit.receipts import Receipt, sign_receipt

ROLL = {"pool": "B100"}


@pytest.fixture
def ticket(local):
    return local.call("tickets", {"operation": "rolls", "request": ROLL})


def redeeming(ticket, nonce="owl", **changes):
    return "rolls", {**ROLL, "ticket": ticket["ticket"], "nonce": nonce, **changes}


def test_the_dice_come_from_the_committed_seed_and_the_nonce(local, ticket):
    result = local.call(*redeeming(ticket, "a:b"))
    audit, checked = result["audit"], local.verify(result)
    committed = hashlib.sha256(f"emberwheel-commit:{audit['server_seed']}".encode()).hexdigest()
    assert ticket["commitment"] == committed == checked["commitment"]
    assert (audit["source"], audit["seed"]) == ("ticket", f"{audit['server_seed']}:a:b")
    assert audit["faces"] == faces_from(audit["seed"], "pool", 100)
    assert (checked["nonce"], checked["request"]) == ("a:b", ticket["request"])
    assert audit["server_seed"] not in str(claims(ticket["ticket"]))


def test_the_request_cannot_change_once_the_nonce_is_known(local, ticket):
    for changes in ({"open_ended": True}, {"after": ["luck"]}, {"label": "Another roll"}):
        assert local.refusal(*redeeming(ticket, **changes))["code"] == "bad_ticket"
    assert local.call(*redeeming(ticket, pool=100, open_ended=False))["audit"]["source"] == "ticket"


def test_a_ticket_serves_one_operation(local):
    request = {"ability": "B4", "obstacle": 2}
    issued = local.call("tickets", {"operation": "tests", "request": request})
    other = {**request, "ticket": issued["ticket"], "nonce": "n"}
    assert local.refusal("resources/test", other)["code"] == "bad_ticket"


def test_repeating_a_ticket_buys_no_new_artha_dice_even_under_new_keys(local, ticket):
    rotated = Local(generate_pem(), *local.pems)
    first, again = local.call(*redeeming(ticket)), rotated.call(*redeeming(ticket))
    assert first["audit"]["id"] == again["audit"]["id"]
    spent = local.spend(first, "luck"), rotated.spend(again, "luck")
    assert spent[0]["audit"]["draws"] == spent[1]["audit"]["draws"]
    assert rotated.verify(spent[1])["commitment"] == ticket["commitment"]


def test_a_trial_with_another_nonce_does_not_show_the_artha_dice(local, ticket):
    trial, real = (local.spend(local.call(*redeeming(ticket, n)), "luck") for n in ("try", "owl"))
    assert trial["audit"]["draws"][1]["seed"] != real["audit"]["draws"][1]["seed"]


def test_a_ticket_expires(local, ticket):
    assert ticket["expires_at"] == "2027-01-15T09:00:00Z"
    local.now += 3599
    result = local.call(*redeeming(ticket))
    local.now += 1
    assert "expired" in local.refusal(*redeeming(ticket))["detail"]
    assert local.verify(result)["valid"]


def test_only_a_genuine_ticket_is_taken(local, ticket):
    header, payload, signature = ticket["ticket"].split(".")
    for token in (
        f"{header}.{encode(decode(payload) | {'exp': 2**40})}.{signature}",
        local.call("rolls", ROLL)["audit"]["receipt"],
        Local().call("tickets", {"operation": "rolls", "request": ROLL})["ticket"],
    ):
        assert local.refusal(*redeeming({"ticket": token}))["code"] == "bad_ticket"


def test_a_server_cannot_swap_the_committed_seed(local, ticket):
    honest = claims(local.call(*redeeming(ticket))["audit"]["receipt"])
    seed = "0" * 64 + ":owl"
    swapped = {"seed": seed, "draws": {"pool": "".join(map(str, faces_from(seed, "pool", 100)))}}
    token = sign_receipt(Receipt.model_validate(honest | swapped), local.keys.signer)
    assert "committed" in local.call("receipts/verify", {"receipt": token})["reason"]


@pytest.mark.parametrize(
    "changes", [{"nonce": None}, {"ticket": None}, {"seed": "s"}, {"faces": [1]}]
)
def test_a_ticket_needs_a_nonce_and_no_other_source(local, ticket, changes):
    name, request = redeeming(ticket)
    assert local.refusal(name, request | changes)["code"] == "conflicting_fields"


@pytest.mark.parametrize(
    ("operation", "request_", "code", "pointer"),
    [
        ("test", {}, "unreadable", "/operation"),
        ("tests/preview", {"ability": "B4", "obstacle": 1}, "unreadable", "/operation"),
        ("rolls", {"pool": "X"}, "unreadable", "/request/pool"),
        ("rolls", {"pool": 1, "seed": "mine"}, "conflicting_fields", "/request/seed"),
        ("rolls", {"pool": 1, "after": ["luck"] * 2}, "against_the_rules", "/request/after"),
    ],
)
def test_no_ticket_is_issued_for_a_roll_that_cannot_be_made(
    local, operation, request_, code, pointer
):
    problem = local.refusal("tickets", {"operation": operation, "request": request_})
    assert (problem["code"], problem["errors"][0]["pointer"]) == (code, pointer)
