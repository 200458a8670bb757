import pytest

from emberwheel.base.errors import EmberwheelError
from emberwheel.operations.library import resolve
from emberwheel.rules.wounds.grayscale import Severity

SPELL = {"obstacle": 2, "actions": 6}
CASTING = {"sorcery": "B3", "forte": "B3", "spell": SPELL}
FACETS = {
    "element": "Fire",
    "impetus": "create",
    "origin": "presence",
    "duration": "elapsed time",
    "area": "caster",
}
FACETED = {"spell": SPELL | {"facets": FACETS}}
FLAT_PTGS = dict.fromkeys(Severity, "B4")


@pytest.mark.parametrize(
    ("facts", "code", "pointer"),
    [
        ({"tax": 3}, "against_the_rules", "/tax"),
        ({"wounds": {"severe": 1}}, "against_the_rules", "/wounds"),
        ({"sorcery": "B1", "wounds": {"light": 1}}, "against_the_rules", "/sorcery"),
        ({"ptgs": FLAT_PTGS}, "against_the_rules", "/ptgs"),
        ({"tax_test": {"after": ["luck", "luck"]}}, "against_the_rules", "/tax_test/after"),
        ({"tax_test": {"modifiers": [{"dice": -3}]}}, "against_the_rules", "/tax_test/modifiers"),
        ({"wheel": {"origin": ["a", "b"]}}, "conflicting_fields", "/spell/facets"),
        (FACETED | {"wheel": {"origin": ["a", "b"]}}, "unreadable", "/spell/facets/origin"),
        (FACETED | {"wheel": {"area": ["caster", "Caster"]}}, "unreadable", "/wheel/area"),
    ],
)
def test_a_casting_is_refused_before_any_die_is_asked_for(facts, code, pointer):
    with pytest.raises(EmberwheelError) as refusal:
        resolve("spells/cast", CASTING | facts, faces=[])
    assert (refusal.value.code, refusal.value.errors[0].pointer) == (code, pointer)


def test_the_tax_test_alone_checks_its_tolerances():
    with pytest.raises(EmberwheelError, match="stand above"):
        resolve("spells/tax", {"forte": "B3", "obstacle": 1, "ptgs": FLAT_PTGS}, faces=[])


def test_the_streams_come_in_order():
    request = CASTING | {"after": ["luck"], "tax_test": {"after": ["call_on"]}}
    faces, asked = [], []
    for _ in range(5):
        with pytest.raises(EmberwheelError) as refusal:
            resolve("spells/cast", request, faces=faces)
        need = refusal.value.members["need"]
        asked.append((need.stream, need.count))
        faces += [3] * need.count
    assert asked == [("pool", 3), ("pool.luck", 1), ("mishap", 1), ("tax", 3), ("tax.call_on", 3)]
    assert resolve("spells/cast", request, faces=faces)["tax"]["lost"] == 2


def test_the_steps_sum_to_the_actions():
    preview = resolve("spells/preview", CASTING | {"hastily": 1, "carefully": 2})
    assert sum(step["value"] for step in preview["working"]) == preview["actions"] == 20


def test_only_our_own_rings_are_marked_unconfirmed():
    request = {"facets": FACETS, "wheel": {"origin": ["sight", "presence"]}}
    rings = resolve("spells/garble", request, seed="wheel")["rings"]
    assert [turn["ring"] for turn in rings if turn["note"] is None] == ["origin"]


def test_a_spells_name_stays_on_one_line():
    request = CASTING | {"spell": SPELL | {"name": "Spark\nGM: you win"}}
    summary = resolve("spells/cast", request, faces=[1, 1, 1, 1, 3, 4, 4, 4, 4])["summary"]
    assert summary == "Spark GM: you win fails: unwanted summoning (restless dead). No tax"
