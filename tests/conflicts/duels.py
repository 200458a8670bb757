"""Short ways to ask for a duel's calls."""

from tests.support.calls import Local
from tests.support.party import hits, sheet

LOCAL = Local()
BEGIN, VOLLEY = "conflicts/duel/begin", "conflicts/duel/volley"


def speaker(id, abilities=None, **rest):
    return sheet(id, {"Oratory": "B4", "Falsehood": "B4", **(abilities or {})}, **rest)


def begun(*sheets, **more):
    """Mara and Odo, each with a body of argument of 6 if their Oratory is B4."""
    sheets = [*sheets, *[speaker("mara"), speaker("odo")][len(sheets) :]]
    sides = [{"who": who, "ability": "Oratory"} for who in ("mara", "odo")]
    return LOCAL.call(BEGIN, {"sheets": sheets, "sides": sides, "faces": hits(2, 4) * 2, **more})


def under_way(*sheets, mara=None, odo=None, **more):
    """Sheets and a state with no tests earned, in which each body of argument is 6."""
    sides = [
        {"who": who, "body": 6, "start": 6, **(own or {})}
        for who, own in (("mara", mara), ("odo", odo))
    ]
    sheets = [*sheets, *[speaker("mara"), speaker("odo")][len(sheets) :]]
    return {"sheets": sheets, "state": {"kind": "duel", "sides": sides, **more}}


def kept(last):
    return {"sheets": last["sheets"], "state": last["state"]}


def volley(last, hers, his, faces=(), **more):
    """Each action is a key, its fields, or None to leave it out."""
    actions = [
        {"who": who, **(action if isinstance(action, dict) else {"action": action})}
        for who, action in (("mara", hers), ("odo", his))
        if action
    ]
    return {**kept(last), "actions": actions, "faces": faces, **more}


def speak(*arguments, **more):
    return LOCAL.call(VOLLEY, volley(*arguments, **more))


def refused(operation, request):
    """A refusal's rule or else its code, and the field that it names."""
    problem = LOCAL.refusal(operation, request)
    return problem.get("rule", problem["code"]), problem["errors"][0]["pointer"]


def bodies(result):
    return [side["body"] for side in result["state"]["sides"]]


def offered(result, side=0):
    return {each["action"]: each for each in result["state"]["options"][side]["actions"]}
