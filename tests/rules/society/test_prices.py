import pytest

from emberwheel.base.errors import Unreadable
from emberwheel.operations.library import resolve
from emberwheel.rules.society.prices import find_wares
from emberwheel.rules.society.rows import PRICES


@pytest.mark.parametrize(
    ("said", "obstacle", "name", "goods"),
    [
        ("full plate", 6, "Full plate (run of the mill)", "full_plate"),
        ("plated mail", 5, "Plated mail (run of the mill)", "plated_mail"),
        ("light mail", 3, "Light mail (run of the mill)", "light_mail"),
        ("spangenhelm", 2, "Spangenhelm (poor)", "spangenhelm"),
        ("pot helm", 2, "Pot helm", "pot_helm"),
        ("padded armour", 2, "Padded armor", "gambeson"),
        ("sword", 2, "Sword (poor)", "poor_sword"),
        ("a mace", 3, "Mace (run of the mill)", "mace"),
        ("daggers", 5, "Dagger (superior)", "dagger"),
        ("dwarven axe", 6, "Sweet axe (Dwarven)", "sweet_axe"),
        ("bow", 3, "Hunting bow (run of the mill)", "hunting_bow"),
        ("superior arms", 5, "Superior arms", None),
        ("horse", 3, "Riding horse", None),
        ("full plate barding", 7, "Full plate barding", None),
    ],
)
def test_a_thing_is_bought_by_its_everyday_name(said, obstacle, name, goods):
    bought = resolve("resources/buy", {"ability": "B1", "item": said}, faces=[4])
    assert (bought["obstacle"]["final"], bought["summary"].split(":")[0]) == (obstacle, name)
    found = find_wares(said).goods
    assert (found and found.key) == goods


@pytest.mark.parametrize(
    ("said", "told", "choices"),
    [
        ("spears", "ambiguous", ["poor_spear", "run_of_the_mill_spear", "superior_spear"]),
        ("heater", "no price for Heater", []),
    ],
)
def test_a_price_is_never_guessed(said, told, choices):
    with pytest.raises(Unreadable, match=told) as refusal:
        resolve("resources/buy", {"ability": "B1", "item": said})
    assert refusal.value.members["suggestions"] == choices


def test_each_choice_under_a_price_buys_that_thing_at_that_price():
    assert len(find_wares("poor arms").choices()) == 5
    assert find_wares("crossbow").choices() == []
    for price in PRICES:
        for goods in price.goods():
            wares = find_wares(price.key_for(goods))
            assert (wares.price.obstacle, wares.goods) == (price.obstacle, goods)
