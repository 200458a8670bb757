"""Wounds from blow to cure, with each result fed to the next request untouched."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emberwheel.base.errors import EmberwheelError
from emberwheel.operations.library import resolve
from emberwheel.rules.wounds.rows import RECOVERY, RECOVERY_DICE, WOUND_PENALTIES
from emberwheel.rules.wounds.track import Wounds

PTGS = {
    "superficial": "B3",
    "light": "B5",
    "midi": "B7",
    "severe": "B8",
    "traumatic": "B9",
    "mortal": "B10",
}
SURGEON = {"skill": "Surgery", "healer": {"ability": "B7"}}
MORTAL = {"wound": "mortal", "care": {"treated": True}, "health": "B6", "will_to_live": True}


def carried(result):
    return {name: result[name] for name in ("wound", "wounds", "care")}


def treat(patient):
    """With no extra success, which would add a die to the Health test."""
    obstacle = {"midi": 3, "severe": 4, "traumatic": 5, "mortal": 7}[patient["wound"]]
    faces = [6] * obstacle + [1] * (7 - obstacle)
    return resolve("wounds/treat", carried(patient) | SURGEON, faces=faces)


def recover(patient):
    facts = {"health": "B6", "forte": "B4", "will_to_live": patient["wound"] == "mortal"}
    return resolve("wounds/recover", carried(patient) | facts, faces=[6] * 6)


def test_a_mortal_wound_heals_through_every_stage():
    patient = resolve("wounds/assess", {"damage": "B10", "ptgs": PTGS, "wounds": {"ref": "Ash"}})
    patient = treat(resolve("wounds/first-aid", carried(patient) | SURGEON, faces=[6] * 7))
    history = []
    while patient["wound"] and len(history) < 20:
        history.append((patient["wound"], patient["penalty"]["dice"]))
        if not patient["care"]["mending"]:
            patient = recover(patient)
            if patient["closed"]:
                continue
        patient = resolve("wounds/heal", carried(patient))
    assert history == [
        ("mortal", 0),
        *[("traumatic", dice) for dice in (3, 2, 1)],
        *[("severe", dice) for dice in (2, 1)],
        ("midi", 1),
        ("light", 1),
        ("superficial", 0),
    ]
    assert patient["wounds"] == patient["effects"][0]["wounds"] == Wounds(ref="Ash").model_dump()


@given(
    st.lists(st.sampled_from(["midi", "severe", "traumatic"]), min_size=1, max_size=4), st.data()
)
def test_wounds_that_heal_side_by_side_give_back_one_die_at_a_time(taken, data):
    track, patients = {}, []
    for wound in taken:
        blow = resolve("wounds/assess", {"damage": PTGS[wound], "ptgs": PTGS, "wounds": track})
        patients.append(recover(treat(blow)))
        track = patients[-1]["wounds"]
    lost = sum({"midi": 1, "severe": 2, "traumatic": 3}[wound] for wound in taken)
    assert patients[-1]["penalty"]["dice"] == lost
    for left in reversed(range(lost)):
        patient = patients.pop(data.draw(st.integers(0, len(patients) - 1)))
        patient = resolve("wounds/heal", carried(patient) | {"wounds": track})
        track = patient["wounds"]
        assert patient["penalty"]["dice"] == left
        patients += [] if patient["closed"] else [patient]
    assert (patients, track) == ([], Wounds().model_dump())


def test_a_later_test_feels_treatment_and_relief():
    def pool(result):
        request = {"ability": "B6", "obstacle": 1, "wounds": result["wounds"]}
        return resolve("tests/preview", request)["pool"]["rolled"]

    hurt = resolve("wounds/assess", {"damage": "B8", "ptgs": PTGS})
    grit = resolve("wounds/grit-teeth", {"wounds": hurt["wounds"], "health": "B4"}, faces=[4] * 4)
    treated = treat(hurt | {"wounds": grit["wounds"]})
    sore = resolve("wounds/end-relief", {"wounds": treated["wounds"]})
    assert [pool(each) for each in (hurt, grit, treated, sore)] == [3, 4, 5, 4]


def test_ending_relief_leaves_another_wounds_treatment_die():
    midi = treat(resolve("wounds/assess", {"damage": "B7", "ptgs": PTGS}))
    light = resolve("wounds/assess", {"damage": "B5", "ptgs": PTGS, "wounds": midi["wounds"]})
    track = light["wounds"]
    for _ in range(2):
        grit = resolve("wounds/grit-teeth", {"wounds": track, "health": "B4"}, faces=[4] * 4)
        track = grit["wounds"]
    healed = recover(light | {"wounds": track})
    sore = resolve("wounds/end-relief", {"wounds": healed["wounds"]})
    assert [each["penalty"]["dice"] for each in (light, grit, healed, sore)] == [2, 0, 0, 1]
    assert sore["wounds"] == midi["wounds"]


@pytest.mark.parametrize("order", [("artha", "health"), ("health", "artha")])
def test_teeth_are_gritted_in_either_order_and_persona_serves_once(order):
    track = {"light": 1, "midi": 1}
    for means in order:
        request, faces = ({"artha": True}, []) if means == "artha" else ({"health": "B4"}, [4] * 4)
        result = resolve("wounds/grit-teeth", {"wounds": track} | request, faces=faces)
        track = result["wounds"]
    assert result["penalty"]["dice"] == 1
    with pytest.raises(EmberwheelError, match="just once"):
        resolve("wounds/grit-teeth", {"wounds": track, "artha": True})
    assert resolve("wounds/end-relief", {"wounds": track})["wounds"]["gritted_by_artha"] == 0


def test_persona_spent_on_a_light_wound_does_not_pass_to_another():
    grit = resolve("wounds/grit-teeth", {"wounds": {"light": 1, "midi": 1}, "artha": True})
    healed = recover({"wound": "light", "wounds": grit["wounds"], "care": {}})
    assert healed["wounds"] == Wounds(midi=1).model_dump()


@pytest.mark.parametrize(
    ("wound", "failed_treatments", "falls"),
    [
        ("midi", 0, [0, 1]),
        ("midi", 1, [0, 2]),
        ("midi", 3, [1, 1]),
        ("severe", 2, [0, 0, 1]),
        ("traumatic", 0, [0, 0, 1, 1]),
    ],
)
def test_a_lasting_loss_falls_with_the_last_dice(wound, failed_treatments, falls):
    patient = resolve("wounds/assess", {"damage": PTGS[wound], "ptgs": PTGS})
    for _ in range(failed_treatments):
        patient = resolve("wounds/treat", carried(patient) | SURGEON, faces=[1] * 7)
    patient = treat(patient)
    fallen = [patient["loss"]["due"]]
    patient = resolve("wounds/recover", carried(patient) | {"health": "B1"}, faces=[1])
    while patient["wound"]:
        patient = resolve("wounds/heal", carried(patient))
        fallen.append(patient["loss"]["due"])
    assert fallen == falls


def test_a_named_stat_has_an_effect():
    [effect] = resolve("wounds/lasting-loss", {"stat": "B4", "due": 1, "ref": "power"})["effects"]
    assert (effect["ability"], sum(effect["logged"].values())) == ("B3", 0)


@pytest.mark.parametrize(
    ("refs", "charged"),
    [
        ({"ref": "health", "wounds": {"mortal": 1, "ref": "track"}}, {"health": 2, "track": 0}),
        ({"wounds": {"mortal": 1, "ref": "track"}}, {"track": 1}),
    ],
)
def test_the_will_to_live_is_charged_once(refs, charged):
    result = resolve("wounds/recover", MORTAL | refs | {"boon": 1}, seed="will")
    assert {each["ref"]: each["spent"]["persona"] for each in result["effects"]} == charged


@pytest.mark.parametrize(
    ("operation", "request_", "code", "pointer"),
    [
        ("assess", {"damage": "B5", "ptgs": PTGS, "wounds": {"light": 20}}, None, "/wounds/light"),
        ("bleed-out", {"wound": "midi", "wounds": {"light": 1}}, None, "/wounds/midi"),
        ("heal", {"wound": "midi", "care": {"mending": True}}, None, "/care/mending"),
        ("heal", {"wound": "severe", "care": {"rested_dice": 1}}, None, "/care/rested_dice"),
        (
            "heal",
            {"wound": "midi", "wounds": {"midi": 1}, "care": {"treated": True}},
            None,
            "/wounds/recovered",
        ),
        ("shrug-off", {"wounds": {"superficial": 1}}, None, "/health"),
        ("shrug-off", {"wounds": {}, "health": "B4", "artha": True}, None, "/health"),
        ("shrug-off", {"wounds": {"superficial": 1}, "artha": True, "boon": 1}, None, "/boon"),
        ("grit-teeth", {"wounds": {"light": 1, "gritted": 1}}, None, "/wounds/gritted"),
        (
            "end-relief",
            {"wounds": {"light": 1, "gritted_by_artha": 1}},
            None,
            "/wounds/gritted_by_artha",
        ),
        ("bleed-out", {"wound": "midi", "care": {"loss_owed": 3}}, None, "/care/loss_owed"),
        ("end-relief", {"wounds": {"light": 1, "gritted": 1}}, None, "/wounds/gritted"),
        (
            "heal",
            {
                "wound": "midi",
                "wounds": {"midi": 1, "recovered": 1, "gritted": 1},
                "care": {"treated": True},
            },
            None,
            "/wounds/recovered",
        ),
        ("grit-teeth", {"wounds": {"recovered": 100}, "artha": True}, None, "/wounds/recovered"),
        ("treat", {**SURGEON, "wound": "midi", "skill": "Cooking"}, "unreadable", "/skill"),
        (
            "treat",
            {**SURGEON, "wound": "midi", "healer": {"ability": "B4", "wounds": {"mortal": 1}}},
            "against_the_rules",
            "/healer/wounds/mortal",
        ),
        ("recover", {"wound": "light", "health": "B4"}, None, "/forte"),
        ("recover", {**MORTAL, "time": 4, "roll_time": True}, None, "/roll_time"),
        (
            "recover",
            {**MORTAL, "care": {"treated": True, "mending": True}},
            "against_the_rules",
            "/care/mending",
        ),
    ],
)
def test_a_refusal_points_at_its_field(operation, request_, code, pointer):
    with pytest.raises(EmberwheelError) as refusal:
        resolve(f"wounds/{operation}", request_)
    assert refusal.value.code == (code or "conflicting_fields")
    assert [fault.pointer for fault in refusal.value.errors] == [pointer]


def test_each_lost_die_returns_once_and_in_order():
    for row in RECOVERY:
        shares = [*map(Fraction, row.dice_return)]
        assert shares == sorted(set(shares))
        assert len(shares) == (WOUND_PENALTIES[row.key].dice or 0)


def test_the_time_dice_span_the_printed_ranges():
    spans = {row.key: (row.dice, row.dice * row.sides) for row in RECOVERY_DICE}
    assert spans == {row.key: (row.least, row.most) for row in RECOVERY if row.least}
