"""Tending wounds, and time passing."""

from tests.support.moves.testing import edge

_PRACTICED = "Sword", "Power", "Forte", "Will", "Steel", "Climbing", "Armor Training", "Cooking"


def _someone_with(rng, party, has):
    return rng.choice([each for each in party if has(each)] or party)["id"]


def _treat(rng, party):
    return {
        "who": "pia",
        "ability": rng.choice(["Surgery", "Herbalism", "Field Dressing"]),
        "patient": _someone_with(rng, party, lambda sheet: sheet["injuries"]),
        "first_aid": rng.random() < 0.25,
        **edge(rng),
    }


def _relief(penalty):
    def move(rng, party):
        who = _someone_with(rng, party, lambda sheet: sheet["derived"]["penalty"][penalty])
        return {"who": who, **({"artha": True} if rng.random() < 0.4 else edge(rng))}

    return move


def _name_loss(rng, party):
    def owes(sheet):
        pending = (each["care"]["loss_owed"] > len(each["loses"]) for each in sheet["injuries"])
        return sheet["losses_due"] or any(pending)

    stat = rng.choice(["will", "speed", "forte"])
    return {"who": _someone_with(rng, party, owes), "stat": stat, "dice": 1}


def _end_session(rng, party):
    awards = rng.choices(["belief", "mvp", "greater_goals"], k=rng.randint(0, 3))
    return {"awards": [{"who": rng.choice(party)["id"], "award": each} for each in awards]}


def _downtime(rng, party):
    practice = [
        {"who": sheet["id"], "ability": name, "hours": rng.choice([1, 2, 4])}
        for sheet in party
        if not sheet["dead"]
        for name in rng.sample(_PRACTICED, rng.randint(0, 2))
    ]
    return {"days": rng.choice([1, 10, 45, 200]), "practice": practice}


MOVES = {
    "play/treat": _treat,
    "play/shrug-off": _relief("obstacle"),
    "play/grit-teeth": _relief("dice"),
    "play/name-loss": _name_loss,
    "play/end-scene": lambda rng, party: {},
    "play/end-session": _end_session,
    "play/downtime": _downtime,
}
