"""Random legal Fights, played from nothing but what each state offers."""

from tests.support.moves.cast import PARTY
from tests.support.party import SWORD, sheet

from emberwheel.base.errors import EmberwheelError

_PURSE = {"artha": {"fate": 9, "persona": 9, "deeds": 3}}
_GUNS = [
    {"name": "Pistol", "weapon": "pistol"},
    {"name": "Knives", "weapon": "throwing_knife"},
    {"name": "Bomb", "weapon": "iron_cased_bomb"},
]
FIGHTERS = [
    *PARTY,
    sheet(
        "brute",
        {"Power": "B6", "Forte": "B6", "Boxing": "B5", "Brawling": "B5", "Intimidation": "B5"},
        stock="troll",
        **_PURSE,
    ),
    sheet(
        "wolf",
        {"Speed": "B6", "Agility": "B5", "Perception": "B5", "Savage Attack": "B5"},
        stock="great_wolf",
        traits=[{"name": "Crushing Jaws"}, {"name": "Fleet", "call_on": ["Speed", "Power"]}],
    ),
    sheet(
        "fencer",
        {"Sword": "G5", "Knives": "B2", "Two-Fisted Fighting Training": {"trained": True}},
        weapons=[SWORD, {"name": "Dirk", "weapon": "dirk"}],
        shields=[{"shield": "parrying_blade"}],
        **_PURSE,
    ),
    sheet("gunner", {"Firearms": "B5", "Throwing": "B4", "Will": "B2"}, weapons=_GUNS, **_PURSE),
    sheet(
        "pikeman",
        {"Spear": "B5", "Speed": "B1", "Perception": "B2"},
        weapons=[{"name": "Pike", "weapon": "run_of_the_mill_spear"}],
        armor=[{"armor": "heavy_mail", "location": "leg"}],
    ),
]
_PLACES = "head", "torso", "arm", "left_arm", "leg", "left_leg"
_MANNERS = "stand_and_drool", "stand_and_drool", "fall_prone", "run_screaming", "run_screaming"
_CHOICE = {"draw": "weapon", "cast": "spell", "drop_spell": "spell"}
_EAGER = {"strike": 8, "great_strike": 3, "lock_and_strike": 6, "block_and_strike": 4, "lock": 3}


def opening(local, rng):
    """The request that begins a Fight between two of the cast."""
    sheets = [
        local.call("sheets/check", {"sheet": each})["sheet"] for each in rng.sample(FIGHTERS, 2)
    ]
    fighters = []
    for each in sheets:
        names = [weapon["name"] for weapon in each["weapons"]]
        hands = (
            {"off_hand": "Dirk"}
            if each["id"] == "fencer"
            else {"weapon": rng.choice(names or [None])}
        )
        fighters.append({"who": each["id"], **hands})
    return {"sheets": sheets, "fighters": fighters}


def next_call(local, rng, last):
    """The operation and the request that carry a Fight on."""
    base, options = {"sheets": last["sheets"], "state": last["state"]}, last["state"]["options"]
    if options[0]["must_position"] or (options[0]["intents"] and rng.random() < 0.7):
        intents = [_intent(rng, each, last["state"]) for each in options]
        return "conflicts/fight/position", {**base, "intents": intents}
    actions = []
    for side in options:
        for place in range(side["due"]):
            # Only a volley's first action is promised, so a later one is tried out.
            order = ordered(rng, side["who"], _pick(rng, side, last["state"], actions))
            if not place or _is_accepted(local, {**base, "actions": [*actions, order]}):
                actions.append(order)
    preferences = [
        {"who": each["who"], "exposes": rng.choice(_PLACES), "hesitation": _manner(rng)}
        for each in options
    ]
    return "conflicts/fight/volley", {**base, "actions": actions, "preferences": preferences}


def ordered(rng, who, offer):
    order = {"who": who, "action": offer["action"]}
    if offer["abilities"] and rng.random() < 0.5:
        order["ability"] = rng.choice(offer["abilities"])
    if offer["choices"] and rng.random() < 0.5:
        order[_CHOICE[offer["action"]]] = rng.choice(offer["choices"])
    if offer["dice"] is not None and order.get("ability") in (None, offer["abilities"][0]):
        order["attack"] = rng.randint(0, offer["dice"])
    if offer["action"] == "strike":
        order["location"] = rng.choice([None, *_PLACES])
    return order


def fighter(state, who):
    return next(side["fighter"] for side in state["sides"] if side["who"] == who)


def _pick(rng, side, state, earlier):
    task = fighter(state, side["who"])["task"] or {}
    begun = {task.get("action"), *(e["action"] for e in earlier if e["who"] == side["who"])}
    weights = [
        30 if each["action"] in begun else _EAGER.get(each["action"], 3 if each["abilities"] else 1)
        for each in side["actions"]
    ]
    return rng.choices(side["actions"], weights)[0]


def _intent(rng, options, state):
    stands = fighter(state, options["who"])
    return {
        "who": options["who"],
        "intent": options["intents"][-1 if rng.random() < 0.2 else 0],
        "pursues": not stands["hesitating"] and rng.random() < 0.8,
        "stance_dice": stands["stance"] != "neutral" and rng.random() < 0.5,
    }


def _manner(rng):
    return "swoon" if rng.random() < 0.05 else rng.choice(_MANNERS)


def _is_accepted(local, request):
    try:
        local.call("conflicts/fight/volley", {**request, "seed": "trial"})
    except EmberwheelError:
        return False
    return True
