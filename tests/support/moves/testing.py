"""Tests, Steel, Circles, Resources and plain damage."""

_NEW_SKILLS = "Climbing", "Stealthy", "Hunting", "Cooking", "Rat-wise"


def skills_of(sheet):
    return [each["name"] for each in sheet["abilities"] if each["ability"] and each["roots"]]


def edge(rng):
    """Some of the options of any roll."""
    options = {"advantage": 1, "disadvantage": 1, "boon": 1, "divine_inspiration": True}
    return {name: value for name, value in options.items() if rng.random() < 0.12}


def work(rng, sheet, party):
    names = [*(each["name"] for each in sheet["abilities"]), *skills_of(sheet), *_NEW_SKILLS]
    roll = {"who": sheet["id"], "ability": rng.choice(names), **edge(rng)}
    if roll["ability"] in skills_of(sheet) and rng.random() < 0.5:
        roll["forks"] = [rng.choice(skills_of(sheet))]
    if rng.random() < 0.3:
        helper = rng.choice([each for each in party if each is not sheet])
        roll["helpers"] = [{"who": helper["id"], "ability": rng.choice(skills_of(helper))}]
    return roll


def _someone(rng, party):
    return {"who": rng.choice(party)["id"], **edge(rng)}


def _test(rng, party):
    return {**work(rng, rng.choice(party), party), "obstacle": rng.choice([None, 1, 1, 2, 3, 5])}


def _versus(rng, party):
    actor, opponent = (work(rng, each, party) for each in rng.sample(party, 2))
    other = {"opponent": opponent} if rng.random() < 0.7 else {"stored": {"successes": 2}}
    return {"actor": actor, **other, "defender": rng.choice([None, "actor", "opponent"])}


def _circles(rng, party):
    sheet = rng.choice(party)
    standings = {
        field: sheet[f"{field}s"][0]["name"]
        for field in ("reputation", "affiliation")
        if sheet[f"{field}s"]
    }
    return {"who": sheet["id"], "contact": rng.choice(["The ferryman", "A spy"]), **standings}


def _payment(rng, party):
    sheet = rng.choice(party)
    helpers = [{"who": "odo", "ability": "Resources"}] if rng.random() < 0.3 else []
    cash = rng.randint(0, 2)
    return {"who": sheet["id"], "cash": cash, "funds": sheet["funds"], "helpers": helpers}


def _buy(rng, party):
    item = rng.choice(["shoes", "mace", "gambeson", "pot helm", "hunting bow", "riding horse"])
    return {**_payment(rng, party), "item": item}


def _aristeia(rng, party):
    sheet = rng.choice(party)
    benefit = rng.choice(["gray", "ignore_wounds"])
    return {"who": sheet["id"], "ability": rng.choice(skills_of(sheet)), "benefit": benefit}


MOVES = {
    "play/test": _test,
    "play/versus": _versus,
    "play/steel": _someone,
    "play/circles": _circles,
    "play/buy": _buy,
    "play/lifestyle": lambda rng, party: {**_payment(rng, party), "obstacle": rng.randint(1, 3)},
    "play/job": lambda rng, party: {**work(rng, rng.choice(party), party), "obstacle": 1},
    "play/aristeia": _aristeia,
    "play/hurt": lambda rng, party: {**_someone(rng, party), "damage": rng.randint(1, 8)},
}
