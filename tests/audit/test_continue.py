import pytest
from tests.support.calls import Local, faces_from, without_audit

from emberwheel.audit.keys import generate_pem
from emberwheel.operations.registry import OPERATIONS

SPELL = {"sorcery": "B2", "forte": "B2", "spell": {"obstacle": 2, "actions": 1}}
# Forty dice hold a failure and a 6 but for a chance too small to meet.
BIG = {"ability": "B10", "advantage": 20, "modifiers": [{"dice": 20}] * 4, "obstacle": 50}


def draws(result):
    return {draw["stream"]: draw for draw in result["audit"]["draws"]}


def continuing(result, *after, **more):
    return "receipts/continue", {"receipt": result["audit"]["receipt"], "after": after, **more}


def test_a_saved_casting_loses_its_mishap_and_keeps_its_tax(local):
    failed = local.call("spells/cast", {**SPELL, "faces": [4, 1, 1, 3, 4, 4, 1]})
    assert failed["mishap"]["summoned"] == "restless_dead"
    saved = local.spend(failed, "luck", faces=[5])
    assert (saved["passed"], saved["mishap"], saved["tax"]["lost"]) == (True, None, 1)
    assert [*draws(saved)] == ["pool", "pool.luck", "tax"]
    assert saved["audit"]["faces"] == [4, 1, 5, 4, 1]
    untaxed = local.spend(saved, "saving_grace", on="tax", faces=[6])
    assert (untaxed["tax"]["lost"], untaxed["spent"]) == (0, {"fate": 1, "persona": 0, "deeds": 1})
    assert local.verify(untaxed)["result"] == untaxed


def test_a_saved_resources_test_loses_its_tax(local):
    failed = local.call("resources/test", {"ability": "B2", "obstacle": 2, "faces": [6, 1]})
    saved = local.spend(failed, "luck", faces=[4])
    assert (failed["tax_lost"], saved["tax_lost"], saved["passed"]) == (2, 0, True)


def test_the_opponent_can_spend(local):
    sides = {"actor": {"ability": "B1"}, "opponent": {"ability": "B2"}}
    won = local.call("tests/versus", {**sides, "faces": [4, 1, 1]})
    assert local.spend(won, "saving_grace", on="opponent", faces=[4, 4])["winner"] == "opponent"


def test_effects_are_whole_so_that_they_replace_the_parents(local):
    test = {"ability": "B2", "kind": "perception", "obstacle": 2, "ref": "eyes", "boon": 1}
    failed = local.call("tests", {**test, "faces": [6, 1, 1]})
    [before], [after] = failed["effects"], local.spend(failed, "luck", faces=[5])["effects"]
    assert (before["test"], after["test"]) == (None, "difficult")
    assert after["spent"] == {"fate": 1, "persona": 1, "deeds": 0}


@pytest.mark.parametrize(
    ("name", "on"), [(each.name, on) for each in OPERATIONS.values() for on in each.pools]
)
def test_every_pool_continues_as_if_the_spend_had_been_named_at_first(local, name, on):
    operation = OPERATIONS[name]
    for seed in "abcdef":
        request = {key: value for key, value in operation.example.items() if key != "after"}
        continued = local.spend(local.call(name, {**request, "seed": seed}), "saving_grace", on=on)
        at_first = {"after": ["saving_grace"]}
        for key in operation.pools[on]:
            at_first = {key: request.get(key, {}) | at_first}
        whole = local.call(name, {**request, **at_first, "seed": seed})
        assert without_audit(continued) == without_audit(whole)
        assert continued["audit"]["draws"] == whole["audit"]["draws"]
        assert continued["audit"]["seed"] == seed


def test_the_revealed_seed_does_not_foretell_artha_dice(local):
    first = local.call("tests", BIG)
    continued = local.spend(first, "saving_grace")
    new, seed = draws(continued)["pool.saving_grace"], first["audit"]["seed"]
    assert draws(continued)["pool"] == draws(first)["pool"]
    assert new["faces"] == faces_from(new["seed"], "pool.saving_grace", len(new["faces"]))
    assert new["faces"] != faces_from(seed, "pool.saving_grace", len(new["faces"]))
    assert continued["audit"]["seed"] is None
    assert (continued["audit"]["id"], continued["audit"]["source"]) == (
        first["audit"]["id"],
        "server",
    )
    assert continued["audit"]["parent"] == local.verify(continued)["parent"] is not None


def test_asking_again_or_in_another_order_buys_no_other_dice(local):
    first = local.call("tests", BIG)
    once = draws(local.spend(first, "saving_grace"))["pool.saving_grace"]
    local.now += 1000
    assert draws(local.spend(first, "saving_grace"))["pool.saving_grace"] == once
    after_luck = local.spend(local.spend(first, "luck"), "saving_grace")
    assert draws(after_luck)["pool.saving_grace"] == once


def test_rolling_again_with_the_revealed_seed_is_marked_as_the_callers(local):
    seed = local.call("tests", BIG)["audit"]["seed"]
    assert local.verify(local.call("tests", {**BIG, "seed": seed}))["source"] == "seed"


def test_a_change_of_keys_buys_no_other_dice(local):
    first = local.call("tests", BIG)
    rotated = Local(generate_pem(), *local.pems)
    # The second step is signed by the new key, yet its dice still derive from the old one.
    chain = rotated.spend(rotated.spend(first, "luck"), "saving_grace")
    assert draws(chain) == draws(local.spend(first, "luck", "saving_grace"))
    dropped = Local(rotated.pems[0])
    assert dropped.verify(chain)["valid"]
    assert dropped.refusal(*continuing(chain, "call_on"))["code"] == "bad_receipt"


def test_what_cannot_be_continued(local):
    rolled, given = local.call("tests", BIG), local.call("rolls", {"pool": 2, "faces": [1, 1]})
    refusals = [
        (continuing(rolled, "luck", faces=[6]), "conflicting_fields"),
        (continuing(rolled, "luck", on="tax"), "conflicting_fields"),
        (continuing(local.spend(rolled, "luck"), "luck"), "against_the_rules"),
        (
            continuing(local.spend(rolled, "luck", "call_on", "saving_grace"), "luck"),
            "against_the_rules",
        ),
        (continuing(rolled), "invalid_request"),
        (continuing(local.call("rolls/die-of-fate", {}), "luck"), "bad_receipt"),
        (continuing(Local().call("tests", BIG), "luck"), "bad_receipt"),
        (continuing(given, "call_on", faces=[1, 2, 3]), "wrong_face_count"),
    ]
    assert [local.refusal(*request)["code"] for request, _ in refusals] == [c for _, c in refusals]
    need = local.refusal(*continuing(given, "call_on"))["need"]
    assert need == {"stream": "pool.call_on", "count": 2}
