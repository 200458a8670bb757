import pytest
from tests.importers.sheets import as_sheet, burned, checked, entry, noted, party_file

from emberwheel.base.errors import Unreadable
from emberwheel.operations.library import resolve


def skilled(*traits, points=None, **skills):
    listed = [
        {"name": name.replace("_", " "), "lifepathPoints": spent} for name, spent in skills.items()
    ]
    return burned(*traits, points=points, skills={"lifepath": listed})


@pytest.mark.parametrize(
    ("skill", "spent", "traits", "rating"),
    [
        ("Sword", 0, [], None),
        ("Sword", 1, [], "B2"),
        ("Sword", 30, [], "B10"),
        ("Ford-wise", 2, [], "B3"),
        ("Sorcery", 3, [], "B4"),
        ("Song Of Soothing", 3, [], "B3"),
        ("Observation", 1, ["Acute"], "B3"),
        ("Observation", 1, ["Hand-eye Coordination"], "B2"),
        ("Conspicuous", 1, ["Megalomaniac"], "B4"),
        ("Conspicuous", 0, ["Megalomaniac"], None),
        ("Animal Husbandry", 1, ["Affinity For Horses"], "B3"),
    ],
)
def test_a_skill_is_rated_by_its_points(skill, spent, traits, rating):
    sheet = as_sheet(skilled(*traits, **{skill: spent}))["sheet"]
    assert entry(sheet["abilities"], skill)["ability"] == rating


def test_hand_eye_coordination_needs_both_roots():
    sheet = as_sheet(skilled("Hand-eye Coordination", points={"agility": 5}, Surgery=1))["sheet"]
    assert entry(sheet["abilities"], "Surgery")["ability"] == "B3"


def test_a_skill_keeps_its_points_until_its_roots_are_known():
    result = as_sheet(skilled(Hauling=3, Poisonous_Platitudes=2))
    *others, hauling, platitudes = result["sheet"]["abilities"]
    assert [(each["ability"], each["points"]) for each in (hauling, platitudes)] == [
        (None, 3),
        (None, 2),
    ]
    assert noted(result, "Hauling has no known roots") and noted(result, "until Hatred")
    abilities = [
        *others,
        hauling | {"roots": ["Power", "Forte"]},
        platitudes,
        {"name": "Hatred", "ability": "G6"},
    ]
    rated = checked(result["sheet"] | {"abilities": abilities})["abilities"][-3:-1]
    assert [(each["ability"], each["points"]) for each in rated] == [("B4", None), ("G4", None)]


def test_a_rating_written_by_hand_replaces_the_points():
    sheet = as_sheet(skilled(Hauling=3))["sheet"]
    sheet["abilities"][-1]["ability"] = "B6"
    assert [checked(sheet)["abilities"][-1][key] for key in ("ability", "points")] == ["B6", None]


def test_a_skill_in_both_lists_has_the_points_of_both():
    both = {
        "lifepath": [{"name": "Sword", "lifepathPoints": 1}, {"name": "Will"}],
        "general": [{"name": "sword", "generalPoints": 2}],
    }
    result = as_sheet(burned(skills=both))
    assert entry(result["sheet"]["abilities"], "Sword")["ability"] == "B4"
    assert noted(result, "the skill 'Will'")


def test_traits_count_once():
    sheet = as_sheet(burned("Sickly", "Lame", "Stoic", "Prince/princess Of The Blood"))["sheet"]
    assert (sheet["derived"]["stride"], sheet["derived"]["hesitation"]) == (6, 5)
    assert [entry(sheet["abilities"], name)["ability"] for name in ("Health", "Circles")] == [
        "B3",
        "B3",
    ]


def test_holdings():
    gear = [
        "Armor, Full Plated Mail, Superior Quality",
        "Armor, Gambeson",
        "Arms, Poor Quality",
        "Missile Weapons, Crossbow, Poor Quality",
        "",
    ]
    result = as_sheet(
        burned(
            gear=[{"desc": each} for each in gear],
            property=[{"desc": "Property, A House", "cost": 10}],
            reputations=[{"desc": "Bold", "importance": "regional"}],
            affiliations=[{"importance": "national"}],
            relationships=[{"desc": "Meg", "importance": "minor"}],
        )
    )
    sheet = result["sheet"]
    worn = [(each["armor"], each["quality"]) for each in sheet["armor"] if each["worn"]]
    assert worn == [("great_helm", "superior")] + [("full_plate", "superior")] * 5
    assert [(w["weapon"], w["skill"], w["quality"]) for w in sheet["weapons"]] == [
        ("crossbow", "Crossbow", "poor")
    ]
    assert sheet["belongings"] == ["Arms, Poor Quality", "Property, A House"]
    assert (sheet["reputations"][0]["dice"], sheet["affiliations"][0]["dice"]) == (2, 3)
    assert sheet["contacts"][0]["relationship"] and noted(result, "names no weapon")


def test_a_skill_with_an_attributes_name_is_refused():
    with pytest.raises(Unreadable, match=r"does not make a sound sheet.*'Faith'"):
        as_sheet(skilled(Faith=2))


def test_the_party_is_ready_to_play():
    sheets = [
        as_sheet(party_file(name))["sheet"] for name in ("ilse.json", "corvin.json", "wren.char")
    ]
    assert [[each["weapon"] for each in sheet["weapons"]] for sheet in sheets] == [
        ["staff"],
        ["arming_sword", "dirk"],
        ["hunting_bow"],
    ]
    asked = {
        "who": "Ilse",
        "ability": "Persuasion",
        "obstacle": 2,
        "helpers": [{"who": "Wren", "ability": "Persuasion"}],
    }
    assert resolve("play/test", {"sheets": sheets, **asked}, faces=[4] * 5)["successes"] == 5


@pytest.mark.parametrize(("spent", "trained"), [(0, False), (1, False), (2, True)])
def test_a_training_skill_takes_two_points(spent, trained):
    sheet = as_sheet(skilled(Skirmish_Training=spent))["sheet"]
    assert entry(sheet["abilities"], "Skirmish Training")["trained"] is trained
