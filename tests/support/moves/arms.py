"""Blows, shots and spells."""

from tests.support.moves.testing import edge


def _place(rng):
    location = rng.choice(["torso", "torso", "head", "arm", "leg", "shield"])
    side = rng.choice([None, "left"]) if location in ("arm", "leg") else None
    return {"location": location, "side": side}


def _attack(rng, party):
    attacker, target = rng.sample(party, 2)
    weapon = rng.choice(attacker["weapons"] or [{"name": "fist", "weapon": "bare_fist"}])
    attack = {"who": attacker["id"], "weapon": weapon["name"], "target": target["id"]}
    if weapon["weapon"] == "hunting_bow":
        manner = {"range": rng.choice(["optimal", "extreme"]), "ammunition": "barbed_tip"}
    else:
        manner = {"defense": rng.choice([None, "avoid", "block"])}
    return {**attack, **manner, **_place(rng), **edge(rng)}


def _cast(rng, party):
    casting = {"who": "odo", "spell": rng.choice(["Spark", "Ward"]), **edge(rng)}
    manner = {rng.choice(["carefully", "patiently", "hastily"]): 1}
    if casting["spell"] == "Spark":
        return {**casting, **manner, "target": rng.choice(party)["id"], **_place(rng)}
    return {**casting, **manner, "sustain": True, "tax_test": {"advantage": 3}}


def _drop_spell(rng, party):
    caster = max(party, key=lambda sheet: len(sheet["sustained"]))
    return {"who": caster["id"], "spell": rng.choice(caster["sustained"] or ["Ward"])}


def _repair(rng, party):
    owner = rng.choice([each for each in party if each["armor"]])
    piece = min(owner["armor"], key=lambda each: each["dice"])
    place = {"location": piece["location"], "side": piece["side"], "spare": not piece["worn"]}
    return {"who": "mara", "ability": "Mending", "owner": owner["id"], **place, **edge(rng)}


def _break_weapon(rng, party):
    owner = rng.choice([each for each in party if each["weapons"]])
    weapon = owner["weapons"][-1]["name"]
    return {"who": owner["id"], "weapon": weapon, "complication": rng.random() < 0.5}


def _remove_barb(rng, party):
    return {"who": "pia", "ability": "Surgery", "patient": rng.choice(party)["id"], "barb": "B4"}


MOVES = {
    "play/attack": _attack,
    "play/remove-barb": _remove_barb,
    "play/repair": _repair,
    "play/break-weapon": _break_weapon,
    "play/cast": _cast,
    "play/drop-spell": _drop_spell,
}
