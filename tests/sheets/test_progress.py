from tests.support.party import sheet

from emberwheel import resolve


def test_each_ability_has_its_needs_or_its_aptitude():
    abilities = {
        "Sword": {"ability": "B2", "logged": {"routine": 2}},
        "Bow": "B10",
        "Climbing": {"tests": 1},
        "Juggling": None,
        "Poisonous Platitudes": None,
        "Armor Training": {"trained": True},
        "Shield Training": None,
    }
    traits = [{"name": "Nimble", "modifiers": [{"ability": "Climbing", "aptitude": -2}]}]
    result = resolve("sheets/progress", {"sheet": sheet("mara", abilities, traits=traits)})
    found = {each["name"]: each for each in result["abilities"]}
    assert [found[name]["aptitude"] for name in abilities] == [None, None, 4, None, None, None, 6]
    assert [name for name in abilities if found[name]["needed"]] == ["Sword"]
    assert found["Sword"]["needed"]["fewest"] == 1
    assert result["summary"] == "Mara is one test from advancing Sword, Resources"
