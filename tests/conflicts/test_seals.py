import hashlib

import pytest
from tests.conflicts.duels import LOCAL, VOLLEY, bodies, refused, speak, speaker, under_way, volley
from tests.support.party import hits

SCRIPT = [["dismiss"], ["point"], ["feint"]]


def seal(script):
    """What each volley of a sealed exchange sends for Mara."""
    sealed = LOCAL.call("conflicts/seal", {"who": "mara", "script": script})
    first, *later = ({"salts": [{"who": "mara", "salt": salt}]} for salt in sealed["salts"])
    return {"sealed": [{"who": "mara", "commitments": sealed["commitments"]}], **first}, *later


def test_each_volley_has_its_own_salt_and_the_published_commitment():
    request = {"who": "mara", "script": [["Great Strike", "block"], [], ["strike"]]}
    one, other = (LOCAL.call("conflicts/seal", request) for _ in range(2))
    assert len({*one["salts"], *other["salts"]}) == 6
    for actions, salt, commitment in zip(
        ["great_strike,block", "", "strike"], one["salts"], one["commitments"], strict=True
    ):
        text = f"emberwheel-script:mara:{salt}:{actions}"
        assert commitment == hashlib.sha256(text.encode()).hexdigest()


def test_a_seal_binds_a_lost_volley_too_and_ends_with_its_exchange():
    first, second, third = seal(SCRIPT)
    last = speak(under_way(), "dismiss", "hesitate", hits(1, 6), **first)
    assert last["state"]["sealed"] == first["sealed"]
    for action, salts in ("hesitate", second), (None, second), ("point", third):
        assert refused(VOLLEY, volley(last, action, "point", **salts)) == (
            "broken_seal",
            "/salts/0",
        )
    assert refused(VOLLEY, volley(last, "point", "point")) == ("broken_seal", "/salts")
    assert refused(VOLLEY, volley(last, "point", "point", **first)) == (
        "conflicting_fields",
        "/sealed",
    )
    last = speak(last, "Point", "hesitate", **second)
    assert (last["actions"][0]["replaced"], last["actions"][0]["scripted"]) == (True, "point")
    last = speak(last, "feint", "hesitate", hits(1, 4), **third)
    assert (last["state"]["exchange"], last["state"]["sealed"], bodies(last)) == (2, [], [6, 4])


def test_a_client_may_hash_its_own_spelling_and_write_the_digest_in_capitals():
    digest = hashlib.sha256(b"emberwheel-script:Mara:a:b:Point").hexdigest().upper()
    sealed = {"sealed": [{"who": "Mara", "commitments": [digest] * 3}]}
    salts = [{"who": "Mara", "salt": "a:b"}]
    assert bodies(speak(under_way(), "Point", "hesitate", hits(1, 4), **sealed, salts=salts)) == [
        6,
        5,
    ]


@pytest.mark.parametrize("action", ["point,point", "b:point"])
def test_no_action_can_blur_where_the_salt_or_another_action_ends(action):
    request = {"who": "mara", "script": [[action], [], []]}
    assert refused("conflicts/seal", request) == ("invalid_request", "/script/0/0")


@pytest.mark.parametrize(
    ("state", "actions"),
    [
        ({}, []),
        ({}, ["strike", "point"]),
        ({"dead": True}, ["point"]),
        ({"injuries": [{"wound": "traumatic"}]}, ["point"]),
        ({"abilities": {"Will": {"ability": "B1", "tax": 1}}}, ["avoid"]),
        (
            {"traits": [{"name": "Mute", "modifiers": [{"ability": "Oratory", "dice": -4}]}]},
            ["point"],
        ),
    ],
)
def test_a_sealed_action_that_cannot_be_played_is_hesitation(state, actions):
    request = volley(under_way(speaker("mara", **state)), None, "point", hits(2, 4))
    request["actions"] += [{"who": "mara", "action": action} for action in actions]
    result = LOCAL.call(VOLLEY, request | seal([actions, [], []])[0])
    assert (result["actions"][0]["action"], bodies(result)) == ("hesitate", [4, 6])
    assert "conflict.sealed" in result["rulings"]
    assert LOCAL.verify(result)["result"]["actions"] == result["actions"]


def test_a_wrong_skill_is_refused_since_another_can_be_chosen():
    wrong = {"action": "dismiss", "ability": "Falsehood"}
    request = volley(under_way(), wrong, "point", **seal(SCRIPT)[0])
    assert refused(VOLLEY, request) == ("duel.actions", "/actions/0/ability")


def test_a_salt_needs_a_seal_and_a_side_has_one_of_each():
    first, second, _ = seal(SCRIPT)
    request = volley(under_way(), "dismiss", "point")
    assert refused(VOLLEY, request | second) == ("conflicting_fields", "/salts/0")
    for field in "sealed", "salts":
        twice = request | first | {field: first[field] * 2}
        assert refused(VOLLEY, twice) == ("conflicting_fields", f"/{field}/1/who")
