"""Whatever derivation, an NPC or an import gives, the next operation takes."""

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from tests.importers.sheets import actor, burned, imported, item, rated, track

from emberwheel.base.errors import AgainstTheRules
from emberwheel.operations import library
from emberwheel.operations.registry import OPERATIONS
from emberwheel.rules.characters.character import Adjustments, Background, Holdings, Stats, Stock
from emberwheel.rules.characters.npcs import NpcGrade
from emberwheel.rules.characters.rows import TRAITS

STATS = [*Stats.model_fields]
NUMBERS = [name for name in Adjustments.model_fields if name != "aptitudes"][:8]
seeded = settings(
    phases=[Phase.explicit, Phase.generate],
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
)

shades = st.sampled_from("BGW")
ratings = st.builds("{}{}".format, shades, st.sampled_from([1, 10]))
traits = st.lists(st.sampled_from([row.name for row in TRAITS]), max_size=6, unique=True)
folk = {
    "stock": st.sampled_from(Stock),
    "traits": traits,
    "background": st.fixed_dictionaries(dict.fromkeys(Background.model_fields, st.booleans())),
}


def resolve(operation, request):
    rolls = OPERATIONS[operation].outcome
    return library.resolve(operation, request, seed="x" if rolls else None)


def each_of(names, *values):
    return st.fixed_dictionaries(dict.fromkeys(names, st.sampled_from(values)))


def takes_attribute(rating, kind):
    """Resources B0 has no dice of its own, so each test is given one."""
    test = {"ability": rating, "kind": kind}
    resolve(
        "tests",
        {**test, "advantage": 1, "obstacle": 1, "helpers": [] if rating[1:] == "0" else [test]},
    )
    logged = resolve("advancement/log", {**test, "test": "challenging", "logged": {"difficult": 9}})
    resolve(
        "advancement/needed", {**test, "ability": logged["ability"], "logged": logged["logged"]}
    )


def takes_derived(character, derived):
    for kind in ("health", "steel", "circles", "resources"):
        takes_attribute(derived[kind], kind)
    resolve("steel/test", {"steel": derived["steel"], "hesitation": derived["hesitation"]})
    resolve("circles/test", {"circles": derived["circles"]})
    resolve("resources/test", {"ability": derived["resources"], "obstacle": 1, "cash": 1})
    stats = {name: character[name] for name in STATS}
    for wound, damage in derived["ptgs"].items():
        blow = {"damage": damage, "ptgs": derived["ptgs"], "stats": stats}
        assert resolve("wounds/assess", blow)["wound"] == wound
    hurt = {"wound": "light", "wounds": {"light": 1}, "health": derived["health"]}
    resolve("wounds/recover", hurt | {"forte": stats["forte"]})
    resolve("spells/recover", {"health": derived["health"], "tax": 1})
    opened = resolve("skills/open", {"roots": [stats["will"], stats["perception"]]})["ability"]
    spell = {"obstacle": 10, "actions": 1}
    caster = {"sorcery": opened, "forte": stats["forte"], "ptgs": derived["ptgs"]}
    resolve("spells/cast", {**caster, "spell": spell})


def takes_import(file):
    result = imported(file)
    takes_derived(result["character"], result["derived"])
    for each in result["abilities"]:
        test = each["test"]
        resolve("tests/preview", {**test, "advantage": 1, "obstacle": 1})
        logged = {"logged": each["logged"]} if each["logged"] else {}
        resolve("advancement/needed", {"ability": test["ability"], "kind": test["kind"], **logged})
    aid = {"forks": result["skills"], "helpers": result["skills"]}
    resolve("tests/preview", {"ability": "B4", "obstacle": 1, **aid})
    for skill in result["incomplete_skills"]:
        if skill["roots"]:
            learning = {"roots": skill["roots"], "tests": skill["tests"], "test": "routine"}
            resolve("advancement/beginners-luck", learning)
    for spell in result["spells"]:
        resolve("spells/preview", {"sorcery": "B4", "forte": "B4", "spell": spell})
    blow = {"damage": "B1", "ptgs": result["derived"]["ptgs"], "wounds": result["wounds"]}
    resolve("wounds/assess", blow)


@seeded
@given(
    st.fixed_dictionaries(
        dict.fromkeys(STATS, ratings)
        | folk
        | {
            "resource_points": each_of(Holdings.model_fields, 0, 1000),
            "adjust": each_of(NUMBERS, -10, 0, 10),
        }
    )
)
@example(dict.fromkeys(STATS, "B10") | {"resource_points": {"property": 400}})
@example(dict.fromkeys(STATS, "W10") | {"stock": "elf", "adjust": dict.fromkeys(NUMBERS, 10)})
def test_a_derived_character_goes_on(character):
    try:
        derived = resolve("characters/derive", character)
    except AgainstTheRules:
        assert character["adjust"]["mortal_wound"] < 0  # No room is left for six wounds.
        return
    takes_derived(character, derived)


@settings(seeded, max_examples=10)
@given(
    st.fixed_dictionaries(folk | {"grade": st.sampled_from(NpcGrade)}),
    st.sampled_from(["talented", "elderly_or_child"]),
)
def test_an_npc_goes_on(request, build):
    npc = resolve("characters/npc", request | {"build": build, "marked": STATS})
    assert resolve("characters/derive", npc["character"])["ptgs"] == npc["ptgs"]
    takes_derived(npc["character"], npc)
    for rating in npc["skills"].values():
        takes_attribute(rating, "skill")


@settings(seeded, max_examples=15)
@given(each_of(STATS, 2, 10), traits, st.sampled_from([0, 1000]))
def test_a_charred_character_goes_on(points, bought, cost):
    takes_import(burned(*bought, points=points, property=[{"cost": cost}]))


@settings(seeded, max_examples=15)
@given(each_of(STATS, 1, 10), shades, st.sampled_from([1, 20]), st.sampled_from([0, 20]))
def test_a_foundry_character_goes_on(stats, shade, attribute, count):
    tallies = dict.fromkeys(("routine", "difficult", "challenging"), count)
    attributes = ("health", "steel", "circles", "resources", "custom1")
    file = actor(
        item("skill", "Astrology", **rated(stats["will"], shade), magical=True, **tallies),
        item("skill", "Rage", learning=True, root1="custom1", learningProgress=count),
        item("spell", "Ruin", obstacle=5 * attribute, actions=5000 * attribute),
        **{name: rated(exponent, shade, **tallies) for name, exponent in stats.items()},
        **{name: rated(attribute, shade, name="Hatred", **tallies) for name in attributes},
        ptgs=track(dict.fromkeys((3, 5, 7, 8, 9), count), woundRecovery1=5 * count, gritting=True),
    )
    takes_import(file)
