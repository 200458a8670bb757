from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from emberwheel.base.errors import AgainstTheRules, ConflictingFields, EmberwheelError
from emberwheel.operations.library import resolve
from emberwheel.rules.testing.preview import percent


def ratings(least, most):
    return st.builds("{}{}".format, st.sampled_from("BGW"), st.integers(least, most))


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def having(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


few, shift = st.integers(0, 2), st.integers(-3, 3)
wounds = some(superficial=st.integers(0, 4), light=few, recovered=few, shrugged=st.booleans())
either_way = {
    "advantage": few,
    "disadvantage": few,
    "modifiers": st.lists(some(dice=shift, obstacle=shift), max_size=3),
    "helpers": st.lists(having({"ability": ratings(4, 10)}, wounds=wounds), max_size=2),
    "wounds": wounds,
    "tax": few,
    "no_tools": st.booleans(),
    "carefully": st.booleans(),
    "linked": st.sampled_from(["exceeded", "met", "failed"]),
    "boon": st.integers(0, 3),
    "divine_inspiration": st.booleans(),
    "balance": some(dice=few, shade=st.sampled_from(["black", "gray"])),
    "after": st.lists(st.sampled_from(["luck", "saving_grace", "call_on"]), unique=True),
}
ability = {"ability": ratings(2, 10)}
forks = st.lists(having({"ability": ratings(4, 10)}, astrology=st.booleans()), max_size=2)
attempts = (
    having(ability, forks=forks, open_ended=st.booleans(), **either_way)
    | having(ability | {"beginners_luck": st.just(True)}, **either_way)
    | having(ability, kind=st.sampled_from(["stat", "steel", "resources"]), **either_way)
)
seeds = st.integers(0, 9999).map(str)
seeded = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)


def allowed(operation, request, **dice):
    try:
        return resolve(operation, request, **dice)
    except AgainstTheRules:
        reject()


def check_working(result):
    def total(affects):
        return sum(step["value"] for step in result["working"] if step["affects"] == affects)

    first_throw = [d for d in result["dice"] if d["parent"] is None and d["replaces"] is None]
    assert total("dice") == result["pool"]["rolled"] == len(first_throw)
    assert total("obstacle") == result["obstacle"]["final"]


@seeded
@given(attempts, st.integers(1, 6), seeds)
def test_the_working_sums_to_the_pool_and_the_obstacle(attempt, obstacle, seed):
    request = attempt | {"obstacle": obstacle}
    result = allowed("tests", request, seed=seed)
    check_working(result)
    faces = [die["face"] for die in result["dice"]]
    assert resolve("tests", request, faces=faces) == result


@seeded
@given(attempts, attempts, seeds)
def test_a_versus_test_is_the_same_from_either_side(one, other, seed):
    result = allowed("tests/versus", {"actor": one, "opponent": other}, seed=seed)
    sides = result["actor"], result["opponent"]
    for side in sides:
        check_working(side)
    faces = [die["face"] for side in reversed(sides) for die in side["dice"]]
    swapped = resolve("tests/versus", {"actor": other, "opponent": one}, faces=faces)
    assert (swapped["opponent"], swapped["actor"]) == sides


def test_each_die_says_why_it_was_rolled():
    request = {
        "ability": "B2",
        "obstacle": 1,
        "wounds": {"light": 1},
        "advantage": 1,
        "balance": {},
        "forks": [{"ability": "B3", "astrology": True}, {"ability": "B3"}],
        "helpers": [{"ability": "B3"}],
        "boon": 1,
        "divine_inspiration": True,
    }
    dice = resolve("tests", request, faces=[4] * 8 + [1, 1])["dice"]
    assert " ".join(die["source"] for die in dice) == (
        "ability advantage fork help divine_inspiration divine_inspiration boon balance "
        "astrology astrology_risk"
    )


@pytest.mark.parametrize(
    ("rule", "facts"),
    [
        ("wound.spared", {"kind": "resources", "wounds": {"light": 1}}),
        ("wound.spared_attributes", {"kind": "attribute", "wounds": {"superficial": 1}}),
        ("test.base_doubles", {"no_tools": True, "disadvantage": 1}),
        ("artha.not_counted", {"boon": 1}),
        ("advancement.counted_obstacle", {"beginners_luck": True}),
    ],
)
def test_the_working_cites_a_rule_only_where_it_matters(rule, facts):
    def cited(facts):
        working = resolve("tests/preview", {"ability": "B4", "obstacle": 2} | facts)["working"]
        return rule in [step["rule"] for step in working]

    assert cited(facts)
    assert not any(cited({k: v for k, v in facts.items() if k != dropped}) for dropped in facts)


@pytest.mark.parametrize(
    ("facts", "error", "pointer"),
    [
        ({"tax": 4}, AgainstTheRules, "/ability"),
        ({"modifiers": [{"dice": -4}]}, AgainstTheRules, "/modifiers"),
        ({"wounds": {"mortal": 1}}, AgainstTheRules, "/wounds/mortal"),
        ({"helpers": [{"ability": 2, "kind": "stat"}]}, AgainstTheRules, "/helpers/0/kind"),
        ({"new_skill": {"ref": "sword"}}, ConflictingFields, "/new_skill"),
        ({"logged": {}}, ConflictingFields, "/logged"),
        ({"helpers": [{"ability": 2, "logged": {}}]}, ConflictingFields, "/helpers/0/logged"),
    ],
)
def test_a_refusal_points_at_its_field_before_any_die_is_asked_for(facts, error, pointer):
    attempt = {"ability": "B4"} | facts
    for operation, request, prefix in (
        ("tests", attempt | {"obstacle": 1}, ""),
        ("tests/versus", {"actor": {"ability": "B4"}, "opponent": attempt}, "/opponent"),
    ):
        with pytest.raises(EmberwheelError) as refusal:
            resolve(operation, request, faces=[])
        assert (type(refusal.value), refusal.value.errors[0].pointer) == (error, prefix + pointer)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0.0%"),
        ("1/9999", "under 0.1%"),
        ("1/8", "12.5%"),
        ("9998/9999", "over 99.9%"),
        ("1", "100.0%"),
    ],
)
def test_a_chance_is_never_rounded_into_a_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown
