"""Treatment, pain and lasting losses on sheets."""

import pytest
from tests.support.party import ability, hits, sheet

from emberwheel import resolve
from emberwheel.base.errors import EmberwheelError

ODO = sheet("odo", {"Surgery": "B5"})
SURGERY = {"who": "odo", "ability": "Surgery", "patient": "mara"}


def hurt(*wounds, abilities=None, **rest):
    injuries = [each if isinstance(each, dict) else {"wound": each} for each in wounds]
    return sheet("mara", abilities, injuries=injuries, **rest)


def treat(mara, successes, **more):
    return resolve("play/treat", {"sheets": [mara, ODO]} | SURGERY | more, faces=hits(successes, 5))


def name_loss(mara, stat, **more):
    return resolve("play/name-loss", {"sheets": [mara], "who": "mara", "stat": stat, **more})


def test_the_worst_untreated_wound_is_treated_and_the_healer_logs_the_test():
    result = treat(hurt("light", {"wound": "traumatic", "care": {"treated": True}}, "severe"), 5)
    mara, odo = result["sheets"]
    assert (result["injury"], result["rolls"][0]["obstacle"]["final"]) == (2, 4)
    assert mara["injuries"][2]["care"]["extra_successes"] == 1
    assert mara["derived"]["penalty"]["dice"] == 1 + 3 + 2
    assert ability(odo, "Surgery")["logged"]["difficult"] == 1


def test_first_aid_stops_the_bleeding_and_returns_no_die():
    result = treat(hurt("traumatic", "midi"), 2, first_aid=True, injury=1)
    assert (result["passed"], result["bleeding"]) == (True, False)
    assert result["sheets"][0]["derived"]["penalty"]["dice"] == 6


def test_a_change_says_which_of_two_like_wounds_it_is_about():
    for place in 0, 1:
        changes = treat(hurt("midi", "midi"), 3, injury=place)["changes"]
        assert [each["item"] for each in changes if each["who"] == "mara"] == [
            f"midi wound {place + 1}"
        ]


def test_a_wounded_healer_may_treat_their_own_wound():
    mara = hurt("light", abilities={"Herbalism": "B4"})
    request = {"sheets": [mara], "who": "mara", "ability": "herbalism", "patient": "mara"}
    assert resolve("play/treat", request, faces=hits(2, 3))["passed"]


def test_failures_are_owed_until_named_and_fall_as_the_dice_return():
    speed = {"Speed": {"ability": "B4", "logged": {"difficult": 1}}}
    first = treat(hurt("midi", abilities=speed), 0)
    second = treat(first["sheets"][0], 0)
    assert [each["owed"][0]["dice"] for each in (first, second)] == [1, 2]
    named = name_loss(second["sheets"][0], "Speed", dice=1)
    [mara] = named["sheets"]
    assert (named["due"], named["later"], named["owed"][0]["dice"]) == (0, 1, 1)
    assert ability(mara, "Speed")["ability"] == "B4"
    assert ability(mara, "Speed")["logged"]["difficult"] == 0
    mara, _ = treat(mara, 3)["sheets"]
    assert (ability(mara, "Speed")["ability"], mara["injuries"][0]["loses"]) == ("B3", [])


def test_a_loss_that_is_due_falls_when_named_and_moves_what_is_derived():
    forte = {"Forte": {"ability": "B4", "tax": 3}}
    [mara] = name_loss(hurt("light", abilities=forte, losses_due=2), "forte")["sheets"]
    assert (ability(mara, "Forte")["ability"], ability(mara, "Forte")["tax"]) == ("B2", 2)
    assert (mara["derived"]["mortal_wound"], ability(mara, "Health")["ability"]) == ("B9", "B4")


@pytest.mark.parametrize("order", [(True, False), (False, True)])
def test_teeth_are_gritted_by_persona_and_health_in_either_order(order):
    party = [hurt("light", "midi", artha={"persona": 2})]
    for artha in order:
        request = {"sheets": party, "who": "mara", "artha": artha}
        party = resolve("play/grit-teeth", request, faces=[] if artha else hits(4, 4))["sheets"]
    assert (party[0]["derived"]["penalty"]["dice"], party[0]["artha"]["persona"]) == (1, 1)
    with pytest.raises(EmberwheelError, match="just once"):
        resolve("play/grit-teeth", {"sheets": party, "who": "mara", "artha": True})


@pytest.mark.parametrize(("successes", "obstacle"), [(1, 1), (2, 0)])
def test_shrugging_off_takes_two_successes_and_two_actions(successes, obstacle):
    request = {"sheets": [hurt("superficial")], "who": "mara"}
    result = resolve("play/shrug-off", request, faces=hits(successes, 4))
    assert (result["sheets"][0]["derived"]["penalty"]["obstacle"], result["actions"]) == (
        obstacle,
        2,
    )


TREATED = {"wound": "midi", "care": {"treated": True}}
OUT_COLD = {"Forte": {"ability": "B4", "tax": 4}}
MARA = {"who": "mara"}


@pytest.mark.parametrize(
    ("moment", "mara", "asked", "pointer"),
    [
        ("treat", hurt(), SURGERY, "/patient"),
        ("treat", hurt("light"), SURGERY | {"first_aid": True}, "/patient"),
        ("treat", hurt("mortal", dead=True), SURGERY, "/patient"),
        ("treat", hurt("midi"), SURGERY | {"injury": 1}, "/injury"),
        ("treat", hurt(TREATED, "light"), SURGERY | {"injury": 0}, "/injury"),
        ("treat", hurt("midi"), SURGERY | {"ability": "Will"}, "/ability"),
        ("name-loss", hurt(), MARA | {"stat": "will"}, "/who"),
        ("name-loss", hurt(losses_due=1), MARA | {"stat": "will", "dice": 2}, "/dice"),
        ("shrug-off", hurt("light"), MARA, "/who"),
        ("shrug-off", hurt("superficial"), MARA | {"artha": True}, "/artha"),
        ("shrug-off", hurt("superficial"), MARA | {"artha": True, "advantage": 1}, "/advantage"),
        ("grit-teeth", hurt("light", "mortal"), MARA, "/who"),
        ("grit-teeth", hurt("light", abilities=OUT_COLD), MARA, "/who"),
        ("end-scene", hurt({"wound": "midi", "loses": ["will"]}), {}, "/sheets/0/injuries/0/loses"),
        ("end-scene", hurt(TREATED | {"days_rested": 3}), {}, "/sheets/0/injuries/0/care/mending"),
        (
            "end-scene",
            hurt(relief={"gritted_by_artha": 1}),
            {},
            "/sheets/0/relief/gritted_by_artha",
        ),
    ],
)
def test_a_refusal_points_at_what_was_sent(moment, mara, asked, pointer):
    with pytest.raises(EmberwheelError) as refusal:
        resolve(f"play/{moment}", {"sheets": [mara, ODO], **asked})
    assert (refusal.value.status, refusal.value.errors[0].pointer) == (409, pointer)
