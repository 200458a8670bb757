import pytest

from emberwheel.base.errors import ConflictingFields, Unreadable
from emberwheel.base.text import fold
from emberwheel.dice.rating import Rating
from emberwheel.operations.library import resolve
from emberwheel.rules.weapons.rows import DAMAGE_BY_POWER, MISSILE_WEAPONS, WEAPONS, Quality
from emberwheel.rules.wounds.grayscale import step_of

AXE = {"power": "B4", "weapon": "sweet_axe"}
CUSTOM = {"power": "B4", "custom": {"power": 2}}
BOW = {"weapon": "hunting_bow"}
EFFORT = {"ability": "B1", "boon": 1, "ref": "skill"}


@pytest.mark.parametrize("row", list(DAMAGE_BY_POWER), ids=lambda row: row.key)
def test_the_formula_gives_the_screens_table(row):
    result = resolve("weapons/damage", {"power": "B1", "custom": {"power": row.power - 1}})
    degrees = "incidental", "mark", "superb"
    steps = [step_of(Rating(result[each])) for each in degrees]
    assert steps == [getattr(row, each) for each in degrees]


def test_every_weapon_with_numbers_is_found_by_its_key():
    for row in [*WEAPONS, *MISSILE_WEAPONS]:
        if row.va is not None:
            result = resolve("weapons/damage", {"power": "B4", "weapon": row.key})
            assert (result["weapon"], result["va"]) == (row.name, row.va)


def test_no_key_hides_the_name_of_another_weapon():
    rows = [*WEAPONS, *MISSILE_WEAPONS]
    keys = {row.key for row in rows}
    assert len(keys) == len(rows)
    assert [row.key for row in rows if fold(row.name) in keys - {row.key}] == []


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("Spear", ["poor_spear", "run_of_the_mill_spear", "superior_spear"]),
        ("long-sword", ["run_of_the_mill_long_sword", "superior_long_sword"]),
        ("Dwarven Arbalest", ["arbalest_bolts", "arbalest_rocks"]),
        ("arquebuss", ["arquebus"]),
    ],
)
def test_an_unclear_name_lists_the_choices(name, choices):
    with pytest.raises(Unreadable) as refusal:
        resolve("weapons/damage", {"power": "B4", "weapon": name})
    assert refusal.value.problem()["suggestions"] == choices


@pytest.mark.parametrize(
    ("operation", "asked", "pointer"),
    [
        ("damage", {"power": "B4"}, "/weapon"),
        ("damage", AXE | CUSTOM, "/weapon"),
        ("damage", CUSTOM | {"shade": "gray"}, "/shade"),
        ("melee-hit", CUSTOM | {"margin": 1}, "/custom/add"),
        ("range", BOW | {"power": "B4"}, "/power"),
        ("range", BOW | {"thrown_numbers": {"va": 1}}, "/thrown_numbers"),
        ("range", BOW | {"ammunition_numbers": {"va": 1}}, "/ammunition"),
        ("range", {"weapon": "javelin"}, "/power"),
        ("range", AXE | {"quality": "poor"}, "/quality"),
        ("damage", AXE | {"quality": "poor"}, "/quality"),
    ],
)
def test_a_missing_or_useless_field_is_named(operation, asked, pointer):
    with pytest.raises(ConflictingFields) as refusal:
        resolve(f"weapons/{operation}", asked)
    assert refusal.value.errors[0].pointer == pointer


@pytest.mark.parametrize(
    ("operation", "asked"),
    [
        ("weapons/strike", AXE | EFFORT),
        ("weapons/shoot", BOW | EFFORT | {"obstacle": 2}),
        ("weapons/remove-barb", {"skill": "surgery", "barb": "B7", "healer": EFFORT}),
        ("armor/repair", EFFORT | {"skill": "mending", "armor": "sallet", "dice": 4}),
    ],
)
def test_artha_and_effects_stand_at_the_top_of_a_result(operation, asked):
    result = resolve(operation, asked, faces=[6, 1])
    assert result["spent"] == {"fate": 0, "persona": 1, "deeds": 0}
    assert result["available_after"] == ["luck", "saving_grace", "call_on"]
    assert [effect["ref"] for effect in result["effects"]] == ["skill"]


def test_a_weapons_balance_feeds_any_test():
    weapon = resolve("weapons/damage", AXE | {"make": "dwarven", "shade": "white"})
    block = {"ability": "B1", "obstacle": 1, "balance": weapon["balance"]}
    assert resolve("tests", block, faces=[2, 2])["successes"] == 1


@pytest.mark.parametrize(
    ("operation", "asked", "said"),
    [
        ("damage", {"power": "B4", "weapon": "Sword"}, "Sword (poor)"),
        ("melee-hit", {"power": "B4", "weapon": "mace", "margin": -1}, "Mace (run of the mill)"),
        ("strike", EFFORT | AXE, "Sweet axe (superior)"),
        ("range", {"weapon": "elven_bow"}, "Elven bow (superior)"),
        ("shoot", BOW | EFFORT | {"obstacle": 1, "quality": "poor"}, "Hunting bow (poor)"),
        ("break", {"weapon": "Knife"}, "Knife (poor)"),
    ],
)
def test_a_summary_says_the_quality(operation, asked, said):
    assert said in resolve(f"weapons/{operation}", asked)["summary"]


def test_a_quality_picks_among_weapons_of_one_name():
    spears = [{"power": "B4", "weapon": "Spear", "quality": quality} for quality in Quality]
    assert [resolve("weapons/damage", spear)["va"] for spear in spears] == [0, 1, 2]


def test_a_poor_weapons_penalty_feeds_any_test():
    weapon = resolve("weapons/damage", CUSTOM | {"quality": "poor"})
    block = {"ability": "B1", "obstacle": 1, "modifiers": weapon["modifiers"]}
    assert resolve("tests", block, faces=[4])["obstacle"]["final"] == 2
