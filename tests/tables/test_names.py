import json

import pytest

from emberwheel.base.errors import NotFound
from emberwheel.base.text import fold
from emberwheel.operations.library import resolve
from emberwheel.tables.catalog import TABLES
from emberwheel.tables.table import rows_called


@pytest.mark.parametrize(
    ("table", "said", "key"),
    [
        ("weapons", "shortswords", "short_sword"),
        ("weapons", "a quarter staff", "staff"),
        ("weapons", "staves", "staff"),
        ("weapons", "Footman\u2019s Axes", "footmans_axe"),
        ("weapons", "superior longsword", "superior_long_sword"),
        ("weapons", "Long sword (superior)", "superior_long_sword"),
        ("weapons", "poor quality spear", "poor_spear"),
        ("weapons", "run-of-the-mill warhammer", "run_of_the_mill_hammer"),
        ("weapons", "battleaxe", "footmans_axe"),
        ("weapons", "knives", "poor_knife"),
        ("weapons", "fists", "bare_fist"),
        ("weapons", "heater shield", "heater"),
        ("shields", "heater shield", "heater"),
        ("shields", "the bucklers", "buckler"),
        ("missile_weapons", "bow", "hunting_bow"),
        ("missile_weapons", "longbow", "great_bow"),
        ("missile_weapons", "cross bow", "crossbow"),
        ("missile_weapons", "throwing knives", "throwing_knife"),
        ("missile_weapons", "arquebuses", "arquebus"),
        ("ammunition", "bodkins", "bodkin_head"),
        ("armor", "chain mail", "heavy_mail"),
        ("armor_repairs", "chain mail", "heavy_mail"),
        ("prices", "chain mail", "run_of_the_mill_chainmail"),
        ("prices", "heavy mail", "run_of_the_mill_chainmail"),
        ("armor", "a suit of plate armour", "full_plate"),
        ("armor", "platemail", "plated_mail"),
        ("helmets", "skullcap", "skull_cap"),
        ("helmets", "greathelms", "great_helm"),
        ("armor_repairs", "pot helm", "light_helmet"),
        ("prices", "a pair of shoes", "shoes"),
        ("prices", "night lodging", "nights_lodging"),
        ("prices", "war ship", "warship"),
        ("summonings", "deities", "deity"),
    ],
)
def test_a_row_is_found_as_people_say_it(table, said, key):
    assert TABLES[table].find(said).key == key


@pytest.mark.parametrize("name", TABLES)
def test_no_alias_hides_a_key_or_a_name(name):
    table = TABLES[name]
    for row in table:
        assert table.find(row.key) is row
        assert fold(row.name) in table.rows or row in rows_called([table], row.name)


@pytest.mark.parametrize(
    ("table", "said", "meant"),
    [
        ("weapons", "swrod", "poor_sword"),
        ("armor", "leather", "reinforced_leather"),
        ("prices", "maec", "mace"),
        ("prices", "superior full plate", "run_of_the_mill_full_plate"),
    ],
)
def test_a_slip_or_part_of_a_name_suggests_the_row(table, said, meant):
    with pytest.raises(NotFound) as refusal:
        TABLES[table].find(said)
    assert meant in refusal.value.members["suggestions"]
    assert "barding" not in json.dumps(refusal.value.problem())


@pytest.mark.parametrize(
    ("said", "mark", "paces"),
    [
        ("spike", "B4", 30),
        ("barbs", "B4", 30),
        ("axe", "B7", 30),
        ("Hatchet", "B6", 30),
        ("knife", "B5", 30),
        ("stone", "B4", 30),
    ],
)
def test_a_thrown_weapon_goes_by_its_everyday_name(said, mark, paces):
    thrown = resolve("weapons/range", {"weapon": said, "power": "B4"})
    assert (thrown["mark"], thrown["max_paces"]) == (mark, paces)


def test_an_axe_with_numbers_is_the_melee_weapon():
    asked = {"weapon": "axe", "power": "B4", "thrown_numbers": {"mark_from": 5, "superb_from": 6}}
    thrown = resolve("weapons/range", asked)
    assert (thrown["mark"], thrown["max_paces"]) == ("B8", 7)
