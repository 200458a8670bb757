import pytest

from emberwheel.tables.search import ReferenceQuery, search


def found(words, listed="matches"):
    rows = getattr(search(ReferenceQuery(q=words)), listed)
    return [f"{row.table}/{row.key}" for row in rows]


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("midi wound", "wound_penalties/midi"),
        ("longsword", "weapons/run_of_the_mill_long_sword"),
        ("horse cost", "prices/riding_horse"),
        ("what does a mule cost?", "prices/mule"),
        ("sword damage", "weapons/poor_sword"),
        ("crossbow range", "missile_weapons/crossbow"),
        ("chain mail", "armor/heavy_mail"),
        ("full plate price", "prices/run_of_the_mill_full_plate"),
        ("restless DEAD", "summonings/restless_dead"),
        ("epiphany", "artha/epiphany"),
    ],
)
def test_the_row_that_was_meant_is_among_the_first_two(words, row):
    assert row in found(words)[:2]


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("swords", "weapons/arming_sword"),
        ("knives", "missile_weapons/throwing_knife"),
        ("blacksmith", "armor_repairs/full_plate"),
        ("horses", "prices/destrier"),
        ("war horse", "prices/legendary_warhorse"),
        ("armour repairs", "armor_repairs/sallet"),
    ],
)
def test_plurals_joined_words_and_columns_are_searched(words, row):
    assert row in found(words)


def test_an_empty_cell_does_not_match_its_column():
    assert "armor_repairs/gambeson" not in found("blacksmith")


def test_a_match_says_a_weapons_quality():
    names = {row.name for row in search(ReferenceQuery(q="long sword")).matches}
    assert {"Long sword (run of the mill)", "Long sword (superior)"} <= names


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("restless unicorn", "summonings/restless_dead"),
        ("spangenhlem", "helmets/spangenhelm"),
        ("arming swrod", "weapons/arming_sword"),
    ],
)
def test_near_misses_stand_in_when_nothing_matches(words, row):
    assert found(words) == []
    assert row in found(words, "near_misses")[:3]


@pytest.mark.parametrize("words", ["", "?", "qqqq", "mule"])
def test_there_are_no_near_misses_without_cause(words):
    assert found(words, "near_misses") == []


def test_a_search_lists_fifty_rows_and_counts_the_rest():
    reference = search(ReferenceQuery(q="e"))
    assert len(reference.matches) == 50 < reference.total_matches
