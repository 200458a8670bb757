"""Small made-up character files."""

import json
from pathlib import Path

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


def party_file(name):
    return json.loads((Path(__file__).parents[2] / "recipes/party" / name).read_text())


def as_sheet(file):
    """The answer of `sheets/import`."""
    return resolve("sheets/import", file if isinstance(file, str) else json.dumps(file))


def checked(sheet):
    return resolve("sheets/check", {"sheet": sheet})["sheet"]


def entry(listed, name):
    return next(each for each in listed if each["name"] == name)


def with_ids(file):
    items = [each | {"_id": f"item{place:012}"} for place, each in enumerate(file["items"])]
    return file | {"items": items}


def attack(power, name="", **more):
    numbers = {"add": 2, "vsArmor": 0, "weaponSpeed": "2", "weaponLength": "long"}
    return {"attackName": name, "power": power, **numbers, **more}


def suit(name, dice, *parts, **more):
    return item("armor", name, dice=dice, equipped=True, **{f"has{p}": True for p in parts}, **more)


def veteran():
    """An actor with something of every sort, and every oddity that a sheet holds only roughly."""
    bands = {"incidentalRoll": 2, "markRoll": 4}
    bow = {"incidental": 4, "mark": 7, "superb": 10, "vsArmor": 1, "maxRange": "100 Paces"}
    return with_ids(
        actor(
            item("skill", "Polearm", **rated(4, "G"), root1="agility", root2="power", fate=7),
            item("skill", "Oratory", **rated(3), root1="will", routine=2, open=True),
            item(
                "skill",
                "Prayer",
                learning=True,
                learningProgress=2,
                root1="custom2",
                skilltype="schoolofthought",
            ),
            item("skill", "Shield Training", training=True, learning=True, learningProgress=1),
            item(
                "trait",
                "Keen",
                traittype="die",
                hasDieModifier=True,
                dieModifier=1,
                dieModifierTarget="Oratory, all",
                hasObModifier=True,
                obModifier=2,
                obModifierTarget="oratory",
            ),
            item("trait", "Dramatic", traittype="call-on", callonTarget="Oratory, Falsehood,"),
            item(
                "trait",
                "Devout",
                hasAptitudeModifier=True,
                aptitudeModifier=-2,
                aptitudeTarget="schoolofthought",
            ),
            item("trait", "Tough", traittype="die"),
            item(
                "melee weapon",
                "Halberd",
                skillId="item000000000000",
                handedness="two",
                quality="superior",
                shade="G",
                attacks={"0": attack(4, "Cut"), "1": attack(2, "Thrust")},
            ),
            item(
                "melee weapon",
                "Old club",
                quality="basic",
                attacks=[attack(2, weaponLength="short")],
            ),
            item("melee weapon", "Old club", **attack(1, weaponSpeed="X")),
            item("ranged weapon", "Yew hunting bow", quality="run-of-the-mill", **bow, **bands),
            item("ranged weapon", "Darts", usePower=True, powerBonus=1, maxRange="Near", **bands),
            suit(
                "Hauberk",
                3,
                "Helm",
                "Torso",
                "LeftArm",
                damageTorso=1,
                damageLeftArm="9",
                agilityPenalty=4,
            ),
            suit("Padding", 1, "Torso", "RightLeg", quality="poor"),
            suit("Heater", 3, "Shield", damageShield=1),
            item(
                "spell",
                "Spark",
                obstacle="3",
                actions="4",
                isWeapon=True,
                willDamageBonus=2,
                halfWill=True,
                va=1,
                element="Fire",
                impetus="Create",
                origin="Presence",
                duration="Sustained",
                areaOfEffect="Single target",
            ),
            item(
                "spell",
                "Grip",
                variableObstacle=True,
                actions="an hour",
                upSpell=True,
                element="Jazz",
                duration="sustained",
                inPracticals=True,
                learningProgress=2,
            ),
            item("reputation", "Oathbreaker", dice=2, infamous=True),
            item("affiliation", "The guild", dice="1"),
            item("relationship", "Odo", building=True, buildingProgress=[3], romantic=True),
            item("relationship", "Meg", building=False),
            item("possession", "Rope"),
            item("property", "A mill"),
            item("belief", "Belief 1", text=""),
            item("belief", "Belief 2", text="The mill is mine.\nI will keep it."),
            item("instinct", "Always", text="Look up. " * 60),
            health=rated(5),
            resources=rated(2),
            custom2=rated(4, name="Faith", open=True, persona=1),
            fate=3,
            persona=2,
            deeds=1,
            cash="2",
            funds=1,
            forteTax=1,
            resourcesTax=1,
            stride=8,
            sustainedSpell2="spark",
            alias="The miller",
            ptgs=track({3: 1, 7: 1}, woundRecovery2=1, shrugging=True),
            settings={"armorTrained": True, "roundUpReflexes": True},
        )
        | {"name": "Mara of the Long Mill, third of that name, keeper of the upper weir"}
    )
