import pytest

from emberwheel.base.errors import EmberwheelError
from emberwheel.operations.library import resolve
from emberwheel.rules.society.circles import CirclesRequest
from emberwheel.rules.society.rows import CIRCLES_MODIFIERS

BILL = {"ability": "B3", "obstacle": 2}
NERVE = {"steel": "B3", "hesitation": 5}
RULES, FIELDS, NAME = "against_the_rules", "conflicting_fields", "unreadable"


@pytest.mark.parametrize(
    ("operation", "body", "code", "pointer"),
    [
        ("steel/test", {**NERVE, "conditions": ["ghost", "goat"]}, NAME, "/conditions/1"),
        ("steel/test", {**NERVE, "wounds": {"severe": 1}}, RULES, "/steel"),
        (
            "circles/test",
            {"circles": "B3", "disposition_obstacle": 1},
            FIELDS,
            "/disposition_obstacle",
        ),
        ("resources/test", {**BILL, "cash": 2, "cash_held": 1}, FIELDS, "/cash"),
        ("resources/test", {**BILL, "beginners_luck": True}, RULES, "/beginners_luck"),
        ("resources/test", {**BILL, "forks": [{"ability": "B3"}]}, RULES, "/forks"),
        ("resources/test", {**BILL, "tax": 3}, RULES, "/ability"),
        ("resources/buy", {"ability": "B3", "item": "dragon"}, NAME, "/item"),
    ],
)
def test_a_refusal_names_the_field(operation, body, code, pointer):
    with pytest.raises(EmberwheelError) as refusal:
        resolve(operation, body)
    assert (refusal.value.code, refusal.value.errors[0].pointer) == (code, pointer)


@pytest.mark.parametrize(("hesitation", "shift"), [(0, -2), (0, 0), (0, 2), (1, -3), (5, 1)])
def test_steels_obstacle_steps_sum_to_its_obstacle(hesitation, shift):
    body = {"steel": "B3", "hesitation": hesitation, "modifiers": [{"obstacle": shift}]}
    result = resolve("steel/test", body)
    steps = [step["value"] for step in result["working"] if step["affects"] == "obstacle"]
    assert sum(steps) == result["obstacle"]["final"]


def test_the_circles_table_lists_what_a_request_takes():
    fields = {row.modifier for row in CIRCLES_MODIFIERS}
    taken = {(f, value) for f in fields for value in CirclesRequest.model_fields[f].annotation}
    assert taken == {(row.modifier, row.value) for row in CIRCLES_MODIFIERS}


def test_a_test_takes_an_enemys_modifiers_as_they_are():
    enmity = resolve("circles/test", {"circles": "B1"}, faces=[1])["enmity"]
    plea = resolve("tests", {"ability": "B4", "obstacle": 3, "modifiers": enmity["modifiers"]})
    assert plea["obstacle"]["final"] == 5


def test_depleted_resources_can_be_tested_again_with_cash():
    broke = resolve("resources/test", {"ability": "B2", "obstacle": 4}, faces=[1, 1])
    left = {name: broke[name] for name in ("ability", "tax", "funds")}
    assert resolve("resources/test", {**left, "obstacle": 1, "cash": 1}, faces=[4])["passed"]
