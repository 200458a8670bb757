import pytest
from tests.support.calls import Local

from emberwheel.base.errors import ConflictingFields, Unreadable
from emberwheel.operations.library import resolve
from emberwheel.rules.armor.rows import ARMOR, ARMOR_REPAIRS, HELMETS


@pytest.mark.parametrize(
    ("operation", "asked", "pointer"),
    [
        ("test", {"va": 1}, "/dice"),
        ("test", {"dice": 3, "location": "torso"}, "/location"),
        ("test", {"armor": "light_mail"}, "/location"),
        ("clumsy-weight", {"kit": [{"armor": "gambeson"}], "test": "speed"}, "/kit/0/location"),
        ("shield", {"shield": "heater", "cover_as_printed": True}, "/va"),
    ],
)
def test_a_missing_or_useless_field_is_named(operation, asked, pointer):
    with pytest.raises(ConflictingFields) as refusal:
        resolve(f"armor/{operation}", asked)
    assert refusal.value.errors[0].pointer == pointer


def test_a_misspelled_helmet_gets_a_near_name():
    with pytest.raises(Unreadable) as refusal:
        resolve("armor/test", {"armor": "spangenhem"})
    assert refusal.value.problem()["suggestions"] == ["spangenhelm"]


def test_every_repair_row_belongs_to_some_armor():
    assert {row.repaired_as for row in [*ARMOR, *HELMETS]} - {None} == set(ARMOR_REPAIRS.rows)


def test_clumsy_weight_and_a_shield_feed_a_shot():
    kit = [{"armor": "heavy_mail", "location": "arm"}]
    weight = resolve("armor/clumsy-weight", {"kit": kit, "test": "shooting"})
    shield = resolve("armor/shield", {"shield": "target_shield", "va": 1})
    modifiers = weight["modifiers"] + shield["missile"]["modifiers"]
    shot = {"ability": "B4", "obstacle": 1, "weapon": "hunting_bow", "modifiers": modifiers}
    assert resolve("weapons/shoot", shot, seed="volley")["test"]["obstacle"]["final"] == 4


def test_a_kit_lists_every_test_that_it_hinders():
    kit = [{"armor": "heavy_mail", "location": "leg"}, {"armor": "barbute"}]
    weight = resolve("armor/clumsy-weight", {"kit": kit, "test": "speed"})
    hindered = [each["test"] for each in weight["hindrances"]]
    assert hindered == ["speed", "climbing", "perception", "observation"]
    dash = {"ability": "B4", "kind": "stat", "obstacle": 1, "modifiers": weight["modifiers"]}
    assert resolve("tests", dash, seed="dash")["pool"]["rolled"] == 3


def test_damaged_armor_is_repaired_from_where_the_test_left_it():
    piece = {"armor": "light_mail", "location": "arm"}
    struck = resolve("armor/test", piece | {"quality": "poor"}, faces=[1, 1, 4])
    work = piece | {"ability": "B2", "skill": "mending", "dice": struck["dice_left"]}
    mended = resolve("armor/repair", work | {"ref": "mending", "armor_ref": "sleeve"}, faces=[4, 4])
    changes = [(each["ref"], each["test"], each["dice"]) for each in mended["effects"]]
    assert changes == [("mending", "difficult", None), ("sleeve", None, 2)]


def test_artha_is_spent_on_armor_by_its_receipt():
    local = Local()
    first = local.call("armor/test", {"dice": 3, "va": 1, "ref": "mail", "faces": [6, 1, 2]})
    assert (first["passed"], first["available_after"]) == (False, ["luck", "saving_grace"])
    second = local.spend(first, "saving_grace", faces=[4, 1])
    assert (second["passed"], second["dice_left"]) == (True, 2)
    [effect] = second["effects"]
    assert (effect["dice"], effect["spent"]["deeds"]) == (2, 1)
    assert local.verify(second)["valid"]
