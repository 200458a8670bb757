"""What the conformance cases leave out: bad requests, and results that feed other requests."""

import itertools

import pytest

from emberwheel.base.errors import EmberwheelError
from emberwheel.operations.library import resolve
from emberwheel.rules.characters.rows import NPC_TOLERANCES
from emberwheel.rules.society.circles import CirclesRequest
from emberwheel.rules.society.rows import CIRCLES_MODIFIERS

SORTS = ("routine", "difficult", "challenging")
DRILL = {"category": "martial", "hours": 4, "days": 30, "will": "B4"}
LESSON = {"roots": ["B4"], "test": "routine"}
BILL = {"ability": "B3", "obstacle": 2}
NERVE = {"steel": "B3", "hesitation": 5}
RULES, FIELDS, NAME = "against_the_rules", "conflicting_fields", "unreadable"


@pytest.mark.parametrize(
    ("operation", "body", "code", "pointer"),
    [
        ("advancement/log", {"ability": "B0", "test": "routine"}, RULES, "/ability"),
        ("advancement/needed", {"ability": "B11"}, RULES, "/ability"),
        ("advancement/beginners-luck", {**LESSON, "root": {"kind": "faith"}}, RULES, "/root/kind"),
        (
            "advancement/beginners-luck",
            {**LESSON, "ref": "a", "root": {"ref": "a"}},
            FIELDS,
            "/root/ref",
        ),
        ("advancement/practice", {**DRILL, "category": "marshal"}, NAME, "/category"),
        ("advancement/practice", {**DRILL, "ref": "sword"}, FIELDS, "/ability"),
        ("advancement/practice", {**DRILL, "test": "routine_or_difficult"}, RULES, "/test"),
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
        ("artha/settle", {"purse": {"fate": 999}, "awards": ["humor"]}, FIELDS, "/awards"),
        ("characters/npc", {"marked": ["will"]}, FIELDS, "/marked"),
    ],
)
def test_a_refusal_names_the_field(operation, body, code, pointer):
    with pytest.raises(EmberwheelError) as refusal:
        resolve(operation, body)
    assert (refusal.value.code, refusal.value.errors[0].pointer) == (code, pointer)


@pytest.mark.parametrize("kind", ["skill", "stat"])
@pytest.mark.parametrize("exponent", [1, 4, 5, 9])
def test_the_fewest_tests_needed_is_the_shortest_way_to_advance(kind, exponent):
    sheet = {"ability": f"B{exponent}", "kind": kind}
    logs = {(0, 0, 0)}
    for taken in itertools.count(1):
        results = [
            resolve(
                "advancement/log",
                {**sheet, "logged": dict(zip(SORTS, log, strict=True)), "test": sort},
            )
            for log, sort in itertools.product(logs, SORTS)
        ]
        if any(result["advanced"] for result in results):
            assert resolve("advancement/needed", sheet)["needed"]["fewest"] == taken
            return
        logs = {tuple(result["logged"].values()) for result in results}


def test_an_opened_skill_has_an_effect():
    [effect] = resolve("skills/open", {"roots": ["G6"], "ref": "bow"})["effects"]
    assert (effect["ref"], effect["ability"], effect["advanced"]) == ("bow", "G3", True)


def test_a_test_takes_an_aristeia_as_it_is():
    hurt = {"ability": "B3", "wounds": {"midi": 1}}
    gray = resolve("artha/aristeia", {**hurt, "benefit": "gray"})["test"]
    assert resolve("tests", {**gray, "obstacle": 1}, faces=[3])["passed"]
    whole = resolve("artha/aristeia", {**hurt, "benefit": "ignore_wounds"})["test"]
    assert resolve("tests", {**whole, "obstacle": 3}, faces=[4, 4, 4])["passed"]


def test_a_test_takes_an_enemys_modifiers_as_they_are():
    enmity = resolve("circles/test", {"circles": "B1"}, faces=[1])["enmity"]
    plea = resolve("tests", {"ability": "B4", "obstacle": 3, "modifiers": enmity["modifiers"]})
    assert plea["obstacle"]["final"] == 5


def test_depleted_resources_can_be_tested_again_with_cash():
    broke = resolve("resources/test", {"ability": "B2", "obstacle": 4}, faces=[1, 1])
    left = {name: broke[name] for name in ("ability", "tax", "funds")}
    assert resolve("resources/test", {**left, "obstacle": 1, "cash": 1}, faces=[4])["passed"]


def test_an_npc_is_the_character_that_it_returns():
    npc = resolve("characters/npc", {"build": "talented", "marked": ["forte"], "stock": "dwarf"})
    derived = resolve("characters/derive", npc["character"])
    assert npc["mortal_wound"] == "B11"
    assert all(npc[name] == derived[name] for name in derived.keys() - {"summary", "working"})


@pytest.mark.parametrize("row", list(NPC_TOLERANCES), ids=lambda row: row.key)
def test_a_printed_npc_row_has_a_note_just_where_the_formula_differs(row):
    stats = dict.fromkeys(("will", "perception", "agility", "speed", "power", "forte"), row.stats)
    ptgs = resolve("characters/derive", stats)["ptgs"]
    differs = any(getattr(row, wound) != rating for wound, rating in ptgs.items())
    assert differs == (row.note is not None)


def test_the_circles_table_lists_what_a_request_takes():
    fields = {row.modifier for row in CIRCLES_MODIFIERS}
    taken = {(f, value) for f in fields for value in CirclesRequest.model_fields[f].annotation}
    assert taken == {(row.modifier, row.value) for row in CIRCLES_MODIFIERS}


@pytest.mark.parametrize(("hesitation", "shift"), [(0, -2), (0, 0), (0, 2), (1, -3), (5, 1)])
def test_steels_obstacle_steps_sum_to_its_obstacle(hesitation, shift):
    body = {"steel": "B3", "hesitation": hesitation, "modifiers": [{"obstacle": shift}]}
    result = resolve("steel/test", body)
    steps = [step["value"] for step in result["working"] if step["affects"] == "obstacle"]
    assert sum(steps) == result["obstacle"]["final"]
