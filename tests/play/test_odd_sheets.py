"""Sheets that are legal but odd: they play on, or are refused before any die falls."""

import pytest
from tests.support.calls import Local
from tests.support.party import SWORD, ability, cited, hits, sheet

LOCAL = Local()
MARA = sheet("mara", {"Sword": "B4"}, weapons=[SWORD])
PADDING = [{"armor": "gambeson", "location": "torso"}]
TREATED = {"treated": True, "staunched": True}
SUPERFICIAL, LIGHT = {"wound": "superficial"}, {"wound": "light"}


def blow(target, **more):
    return {"sheets": [MARA, target], "who": "mara", "target": "odo", **more}


def call_on(*abilities):
    return {"name": " and ".join(abilities), "call_on": abilities}


def test_a_failed_test_of_resources_is_taxed_in_any_moment():
    party = [sheet(id, {"Resources": "B3"}) for id in ("mara", "odo")]
    helpers = [{"who": "odo", "ability": "Resources"}]
    roll = {"who": "mara", "ability": "Resources", "obstacle": 3, "helpers": helpers}
    result = LOCAL.call("play/test", {"sheets": party, **roll, "faces": hits(0, 4)})
    assert [ability(each, "Resources")["tax"] for each in result["sheets"]] == [2, 1]


def test_health_with_no_dice_fails_and_holds_nobody_up():
    wasting = {"name": "Wasting", "modifiers": [{"ability": "Health", "dice": -4}]}
    mara = sheet("mara", traits=[wasting], injuries=[{"wound": "midi", "care": TREATED}])
    result = LOCAL.call("play/downtime", {"sheets": [mara], "days": 1, "faces": [1, 1]})
    assert (result["rolls"], result["owed"]) == ([], [{"who": "mara", "dice": 1}])
    assert result["sheets"][0]["injuries"][0]["days_to_heal"] == 12 * 7
    assert "wound.no_health" in cited(result)


def steps(sheet):
    return list(sheet["derived"]["ptgs"].values())


def test_an_advance_cannot_leave_adjusted_tolerances_unsound():
    # Forte B5 gives 3, 6, 7, 8, 9, 10, where a light wound one step higher would meet a midi one.
    mara = sheet(
        "mara", {"Forte": {"ability": "B4", "logged": {"difficult": 2}}}, adjust={"light": 1}
    )
    assert steps(LOCAL.call("sheets/check", {"sheet": mara})["sheet"])[:3] == ["B3", "B6", "B7"]
    roll = {"who": "mara", "ability": "Forte", "obstacle": 5, "faces": hits(0, 4)}
    [mara] = LOCAL.call("play/test", {"sheets": [mara], **roll})["sheets"]
    assert steps(mara) == ["B3", "B6", "B7", "B8", "B9", "B10"]
    assert LOCAL.call("sheets/check", {"sheet": mara})["sheet"] == mara


@pytest.mark.parametrize(
    ("adjust", "expected"),
    [
        ({"superficial": -10, "light": -10}, [1, 2, 7, 8, 9, 10]),
        ({"superficial": 10}, [5, 6, 7, 8, 9, 10]),
        ({"mortal_wound": -10}, [1, 2, 3, 4, 5, 6]),
    ],
)
def test_tolerances_rise_whatever_is_adjusted(adjust, expected):
    checked = LOCAL.call("sheets/check", {"sheet": sheet("mara", adjust=adjust)})
    assert steps(checked["sheet"]) == [f"B{step}" for step in expected]


@pytest.mark.parametrize(
    "injuries",
    [[SUPERFICIAL] * 20, [SUPERFICIAL, LIGHT, {"wound": "midi"}, {"wound": "severe"}] * 15],
)
def test_a_target_with_no_room_for_a_wound_is_refused_before_the_dice(injuries):
    refusal = LOCAL.refusal("play/attack", blow(sheet("odo", injuries=injuries), faces=[]))
    assert (refusal["code"], refusal["errors"][0]["pointer"]) == ("conflicting_fields", "/target")


@pytest.mark.parametrize("roll", ["odo.armor", "odo.steel"])
def test_a_call_on_that_no_trait_covers_is_refused_before_the_dice(roll):
    odo = sheet("odo", traits=[call_on("Speed")], armor=PADDING)
    request = blow(odo, defense="avoid", spends=[{"on": roll, "after": ["call_on"]}], faces=[])
    assert LOCAL.refusal("play/attack", request)["code"] == "against_the_rules"


def test_a_call_on_for_another_ability_is_refused_though_no_steel_is_rolled():
    hurt = {"sheets": [sheet("odo", traits=[call_on("Speed")])], "who": "odo", "damage": "B3"}
    assert LOCAL.refusal("play/hurt", {**hurt, "after": ["call_on"]})["code"] == "against_the_rules"


BOTH = [{"on": f"odo.{part}", "after": ["call_on"]} for part in ("defense", "steel")]


@pytest.mark.parametrize("other", ["Speed", "Steel"])
def test_two_call_ons_are_shared_out_between_two_rolls(other):
    odo = sheet("odo", traits=[call_on("Speed", "Steel"), call_on(other)])
    faces = hits(3, 4) + hits(0, 4) * 2 + hits(0, 2) * 2
    result = LOCAL.call("play/attack", blow(odo, defense="avoid", spends=BOTH, faces=faces))
    assert [trait["used"] for trait in result["sheets"][1]["traits"]] == [True, True]


def test_an_npc_skill_takes_a_rating():
    guard = {"name": "Guard", "skills": [{"name": "Spear", "ability": "G5"}]}
    assert ability(LOCAL.call("sheets/npc", guard)["sheet"], "Spear")["ability"] == "G5"


def test_one_trait_cannot_serve_two_rolls():
    odo = sheet("odo", traits=[call_on("Speed", "Steel"), call_on("Will")])
    odo["traits"][1]["modifiers"] = [{"ability": "Speed", "dice": 1}]
    request = blow(odo, defense="avoid", spends=BOTH, faces=[])
    assert LOCAL.refusal("play/attack", request)["code"] == "against_the_rules"


def test_an_offer_from_the_longest_downtime_can_be_taken():
    skills = "Sword", "Bow", "Climbing", "Oratory", "Power", "Sing", "Riding", "Axe", "Mace"
    injuries = [{"wound": wound, "care": TREATED} for wound in ("mortal", "severe")]
    purse = {"persona": 1, "deeds": 1}
    party = [sheet(f"p{n}", {"Will": "B7"}, injuries=injuries, artha=purse) for n in range(12)]
    practice = [
        {"who": each["id"], "ability": name, "hours": 2} for each in party for name in skills
    ]
    request = {"sheets": party, "days": 3660, "practice": practice, "seed": "a decade"}
    rested = LOCAL.call("play/downtime", request)
    offer = rested["offers"][0]
    spend = {"receipt": rested["audit"]["receipt"], "on": offer["on"], "after": [offer["spend"]]}
    spent = LOCAL.call("play/spend", {"sheets": rested["sheets"], **spend})
    assert sum(each["artha"]["deeds"] for each in spent["sheets"]) == 11


def test_points_give_way_to_a_rating_and_wait_for_roots():
    skills = {"Sword": {"ability": "B5", "points": 2}, "Juggling": {"points": 3}}
    mara = LOCAL.call("sheets/check", {"sheet": sheet("mara", skills)})["sheet"]
    kept = [(ability(mara, name)["ability"], ability(mara, name)["points"]) for name in skills]
    assert kept == [("B5", None), (None, 3)]


def test_a_refused_helper_is_pointed_at_by_the_name_that_was_sent():
    helpers = [{"who": "odo", "ability": "Power"}]
    roll = {"who": "mara", "ability": "Sword", "helpers": helpers}
    refusal = LOCAL.refusal("play/test", {"sheets": [MARA, sheet("odo")], **roll})
    assert refusal["errors"][0]["pointer"] == "/helpers/0/ability"


@pytest.mark.parametrize(("item", "cure"), [("buckler", "no price"), ("spear", "ambiguous")])
def test_goods_with_no_single_price_are_refused(item, cure):
    purchase = {"sheets": [sheet("mara", {"Resources": "B3"})], "who": "mara", "item": item}
    assert cure in LOCAL.refusal("play/buy", purchase)["detail"]


def test_a_helper_with_no_ref_has_no_effect_to_carry_the_tax():
    helpers = [{"ability": "B3", "kind": "resources"}]
    request = {"ability": "B3", "obstacle": 2, "helpers": helpers, "faces": hits(0, 4)}
    assert LOCAL.call("resources/test", request)["effects"] == []


def test_too_few_faces_are_blamed_on_faces():
    refusal = LOCAL.refusal("play/steel", {"sheets": [MARA], "who": "mara", "faces": [4]})
    assert (refusal["errors"][0]["pointer"], refusal["need"]["count"]) == ("/faces", 2)
