"""Small made-up character files."""

import json

from emberwheel.operations.library import resolve

EXPONENTS = {"will": 4, "perception": 5, "agility": 4, "speed": 3, "power": 5, "forte": 4}
WOUNDED = "Was the character severely wounded in the past?"
SCARRED = "Has the character ever been severely wounded?"
ENSLAVED = "Has the character been tortured and enslaved?"
BEATEN = "Has the character been tortured, enslaved or beaten terribly over time?"


def rated(exp, shade="B", **more):
    return {"exp": exp, "shade": shade, **more}


def item(type, name, **system):
    return {"name": name, "type": type, "system": {"name": "", **system}}


def actor(*items, type="character", **system):
    stats = {name: rated(exponent) for name, exponent in EXPONENTS.items()}
    fields = {"stock": "Man", **stats, **system}
    return {"name": "Mara", "type": type, "system": fields, "items": [*items]}


def track(amounts=None, **more):
    """The boxes that the rules give for `EXPONENTS`."""
    marks = ["bruise"] * 2 + ["superficial"] * 2 + ["light"] * 2
    marks += ["midi", "severe", "traumatic"] + ["mortal"] * 7
    boxes = {
        f"wound{step}": {"amount": str((amounts or {}).get(step, 0)), "threshold": mark}
        for step, mark in enumerate(marks, 1)
    }
    return boxes | more


def full_actor():
    return actor(
        item("skill", "Sword", **rated(4), root1="agility", routine=2, open=False),
        item("skill", "Bow", learning=True, root1="perception", root2="agility"),
        item("spell", "Spark", obstacle=3, actions=4),
        item(
            "trait",
            "Keen",
            traittype="die",
            hasDieModifier=True,
            dieModifier=1,
            dieModifierTarget="Sword",
        ),
        health=rated(5),
        custom1=rated(3, name="Faith", open=True),
        forteTax=1,
        stride=7,
        ptgs=track({3: 1, 5: 1}, woundRecovery1=1, shrugging=False),
        settings={"roundUpReflexes": False},
    )


def stat(name, points, shade="B"):
    spent = {"mentalPoints": points - 1, "physicalPoints": 0, "eitherPoints": 1}
    return {"name": name.title(), "shade": shade, **spent}


def burned(*traits, health=(), steel=(), points=None, **more):
    asked = {"Health": health, "Steel": steel}
    return {
        "serialize_version": 1,
        "name": "Odo",
        "stock": "man",
        "lifepaths": [["Peasant Setting", "Born Peasant", 0, None]],
        "stats": [stat(*each) for each in (EXPONENTS | (points or {})).items()],
        "traits": [{"name": name} for name in traits],
        "attr_mod_questions": {
            attribute: [{"question": question, "answer": True} for question in questions]
            for attribute, questions in asked.items()
        },
        **more,
    }


def full_burned():
    return burned(
        "Stoic",
        health=[WOUNDED],
        steel=[BEATEN],
        skills={"lifepath": [{"name": "Farming", "lifepathPoints": 2, "generalPoints": 1}]},
        property=[{"cost": 10}],
        reputations=[{"importance": "local"}],
        relationships=[{"importance": "minor", "isRomantic": True}],
    )


def imported(file):
    return resolve("characters/import", file if isinstance(file, str) else json.dumps(file))


def noted(result, words):
    return any(words in note for note in result["notes"])


def ability(result, name):
    return next(each["test"] for each in result["abilities"] if each["name"] == name)
