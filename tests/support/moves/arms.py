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


MOVES = {"play/attack": _attack}
