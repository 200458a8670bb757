import pytest

from emberwheel.operations.library import resolve

PTGS = dict(
    zip(
        ("superficial", "light", "midi", "severe", "traumatic", "mortal"),
        ("B4", "B5", "B7", "B8", "B9", "B10"),
        strict=True,
    )
)


def log(routine=0, difficult=0, challenging=0):
    return {"routine": routine, "difficult": difficult, "challenging": challenging}


def artha(fate=0, persona=0, deeds=0):
    return {"fate": fate, "persona": persona, "deeds": deeds}


def effects(operation, faces, **request):
    """The effects by ref, without the fields that say nothing."""
    listed = resolve(operation, request, faces=[int(face) for face in faces])["effects"]
    return {
        effect.pop("ref"): {k: v for k, v in effect.items() if v not in (None, artha())}
        for effect in listed
    }


def test_no_ref_means_no_effects():
    assert effects("tests", "444", ability="B2", obstacle=1, helpers=[{"ability": "B2"}]) == {}


def test_a_ref_alone_gets_the_test_and_the_artha():
    got = effects("tests", "6114", ref="sword", ability="B2", obstacle=2, boon=1, after=["luck"])
    assert got == {"sword": {"test": "difficult", "toward": "ability", "spent": artha(1, 1)}}


@pytest.mark.parametrize(
    ("ability", "kind", "obstacle", "before", "test", "after", "becomes"),
    [
        ("G2", "skill", 1, log(), "routine", log(1), None),
        ("G2", "skill", 1, log(1, 0, 1), "routine", log(), "G3"),
        ("G2", "skill", 2, log(1), "difficult", log(1, 1), None),
        ("G2", "stat", 3, log(), "challenging", log(0, 0, 1), None),
        ("G2", "stat", 3, log(0, 1), "challenging", log(), "G3"),
        ("G2", "stat", 1, log(0, 1), None, log(0, 1), None),
        ("G2", "perception", 3, log(0, 1), None, log(0, 1), None),
        ("B1", "skill", 1, log(), "routine", log(1), None),
        ("B1", "skill", 1, log(1), "difficult", log(), "B2"),
        ("G2", "skill", 1, log(99), "routine", log(99), None),
    ],
)
def test_a_log_is_carried_forward(ability, kind, obstacle, before, test, after, becomes):
    facts = {"ability": ability, "kind": kind, "obstacle": obstacle, "logged": before}
    got = effects("tests", "4" * int(ability[1]), ref="it", **facts)["it"]
    assert (got.get("test"), got["logged"], got.get("ability")) == (test, after, becomes)
    assert got["advanced"] == bool(becomes)


@pytest.mark.parametrize(("face", "becomes"), [("4", "B1"), ("3", None)])
def test_resources_0_advances_on_one_passed_test(face, becomes):
    facts = {"ability": "B0", "kind": "resources", "obstacle": 1, "advantage": 1, "logged": {}}
    assert effects("tests", face, ref="purse", **facts)["purse"].get("ability") == becomes


def test_a_helper_advances_and_pays_nothing():
    helpers = [{"ability": "B1"}, {"ref": "mara", "ability": "B2", "logged": log(2)}]
    got = effects("tests", "4444", ability="B1", obstacle=3, boon=1, helpers=helpers)
    advanced = {"logged": log(), "advanced": True, "ability": "B3"}
    assert got == {"mara": {"test": "challenging", "toward": "ability", **advanced}}


def learning(obstacle, **facts):
    root = {"ref": "agility", "ability": "B5", "logged": log(0, 1), "beginners_luck": True}
    return effects("tests", "44444", obstacle=obstacle, **root, **facts)


UNTOUCHED = {"logged": log(0, 1), "advanced": False}
LEARNED = {"test": "routine", "toward": "new_skill"}


@pytest.mark.parametrize(
    ("skill", "becomes"),
    [
        ({"tests": 3}, {"tests": 4, "advanced": False}),
        ({"tests": 4}, {"tests": 0, "advanced": True, "ability": "B2"}),
        ({"tests": 3, "second_root": "G5"}, {"tests": 0, "advanced": True, "ability": "B3"}),
    ],
)
def test_routine_beginners_luck_works_toward_the_new_skill(skill, becomes):
    got = learning(1, new_skill={"ref": "sword", **skill})
    assert got == {"agility": UNTOUCHED, "sword": LEARNED | becomes}


def test_harder_beginners_luck_goes_to_the_root():
    assert learning(4, new_skill={"ref": "sword", "tests": 4}) == {
        "agility": {**UNTOUCHED, "test": "difficult", "toward": "root_stat", "logged": log(0, 2)},
        "sword": {"tests": 4, "advanced": False},
    }


def test_with_no_new_skill_named_the_root_reports_where_the_test_goes():
    assert learning(1) == {"agility": UNTOUCHED | LEARNED}


def test_a_versus_test_lists_both_sides():
    sides = {"actor": {"ref": "a", "ability": "B2"}, "opponent": {"ref": "b", "ability": "B1"}}
    got = effects("tests/versus", "441", **sides)
    assert (got["a"]["test"], got["b"]["test"]) == ("routine", "challenging")


def test_one_helped_spell_is_one_list_of_effects():
    got = effects(
        "spells/cast",
        "4444" + "111",
        ref="sorcery",
        sorcery="B3",
        forte="B3",
        tax=1,
        spell={"obstacle": 4, "actions": 2},
        helpers=[{"ref": "apprentice", "ability": "B2"}],
        tax_test={"ref": "forte", "boon": 1},
        wounds={"ref": "body", "severe": 1, "recovered": 3},
        ptgs=PTGS,
    )
    track = got["body"].pop("wounds")
    assert (track["severe"], track["recovered"], track["ref"]) == (2, 3, "body")
    assert got == {
        "sorcery": {"test": "difficult", "toward": "ability"},
        "apprentice": {"test": "challenging", "toward": "ability"},
        "forte": {"test": "challenging", "toward": "ability", "spent": artha(0, 1), "tax": 3},
        "body": {"damage": "B8", "wound": "severe"},
    }


@pytest.mark.parametrize("ptgs", [None, PTGS], ids=["no tolerances", "below superficial"])
def test_overtax_that_makes_no_wound_reports_only_damage(ptgs):
    got = effects("spells/tax", "11", forte="B2", obstacle=3, wounds={"ref": "body"}, ptgs=ptgs)
    assert got == {"body": {"damage": "B3"}}


def test_tax_short_of_overtax_leaves_the_wound_track_alone():
    got = effects("spells/tax", "411", ref="forte", forte="B3", obstacle=2, wounds={"ref": "body"})
    assert {ref: effect["tax"] for ref, effect in got.items()} == {"forte": 1}
