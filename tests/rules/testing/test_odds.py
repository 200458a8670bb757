from fractions import Fraction

import pytest

from emberwheel.base.errors import AgainstTheRules
from emberwheel.operations.library import resolve

TEST = {
    "ability": "G3",
    "obstacle": 4,
    "kind": "magical_skill",
    "forks": [{"ability": "B4", "astrology": True}],
    "wounds": {"superficial": 1},
    "boon": 1,
    "after": ["call_on"],
}


def previewed(request):
    return resolve("tests/preview", request)["odds"]["exact"]


def test_each_option_has_the_odds_of_the_test_that_buys_it():
    weighed = resolve("odds/artha", TEST)
    changes = {
        ("luck", 1): {"after": ["call_on", "luck"]},
        ("boon", 1): {"boon": 2},
        ("boon", 2): {"boon": 3},
        ("divine_inspiration", 1): {"divine_inspiration": True},
        ("saving_grace", 1): {"after": ["call_on", "saving_grace"]},
    }
    assert weighed["odds"]["exact"] == previewed(TEST)
    assert [(option["spend"], option["points"]) for option in weighed["options"]] == [*changes]
    for option, change in zip(weighed["options"], changes.values(), strict=True):
        bought = previewed(TEST | change)
        assert option["odds"]["exact"] == bought
        assert Fraction(option["gain"]["exact"]) == Fraction(bought) - Fraction(previewed(TEST))
        assert sum(option["cost"].values()) == option["points"]
        # The chart is by final obstacle, and the superficial wound adds 1.
        charted = {row["obstacle"]: row["exact"] for row in option["obstacles"]}
        assert charted[8] == previewed(TEST | change | {"obstacle": 7})


def test_spends_already_made_are_not_offered():
    spent = {"boon": 3, "divine_inspiration": True, "after": ["luck", "saving_grace"]}
    assert resolve("odds/artha", TEST | spent)["options"] == []


def test_resources_0_has_nothing_to_double():
    request = {"ability": "B0", "kind": "resources", "advantage": 1, "obstacle": 1}
    offered = {option["spend"] for option in resolve("odds/artha", request)["options"]}
    assert offered == {"luck", "boon", "saving_grace"}


@pytest.mark.parametrize(
    ("advantage", "obstacle", "length"), [(0, 1, 10), (5, 1, 15), (20, 1, 20), (0, 100, 100)]
)
def test_the_artha_chart_spans_the_pool_and_the_obstacle(advantage, obstacle, length):
    weighed = resolve("odds/artha", {"ability": 10, "advantage": advantage, "obstacle": obstacle})
    for curve in (weighed, *weighed["options"]):
        assert [row["obstacle"] for row in curve["obstacles"]] == list(range(1, length + 1))


@pytest.mark.parametrize(
    ("request_", "length"),
    [({"pool": "B4"}, 10), ({"pool": "B12"}, 12), ({"pool": "B12", "up_to": 2}, 2)],
)
def test_a_pools_chart_spans_its_dice_or_what_was_asked(request_, length):
    assert len(resolve("odds/pool", request_)["obstacles"]) == length


def test_the_largest_pool_can_be_charted_with_every_spend():
    request = {"pool": "B100", "open_ended": True, "after": ["saving_grace", "call_on", "luck"]}
    curve = [Fraction(row["exact"]) for row in resolve("odds/pool", request)["obstacles"]]
    assert curve == sorted(set(curve), reverse=True)
    assert len(curve) == 100


def test_the_summary_gives_the_hardest_obstacle_with_even_odds():
    assert resolve("odds/pool", {"pool": "B5"})["summary"] == "B5: 50.0% to pass Ob 3"


def test_a_repeated_spend_is_refused():
    with pytest.raises(AgainstTheRules):
        resolve("odds/pool", {"pool": "B4", "after": ["luck", "luck"]})
