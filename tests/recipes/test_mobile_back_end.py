import httpx
import pytest
from recipes.mobile_back_end import cast, prepare, spend

SPELL = {"name": "Spark", "obstacle": 4, "actions": 4}
STEPS = {"superficial": 3, "light": 5, "midi": 7, "severe": 8, "traumatic": 9, "mortal": 10}


def log(**tests):
    return {"routine": 0, "difficult": 0, "challenging": 0} | tests


def sheet(sorcery, logged):
    return {
        "sorcery": {"ability": sorcery, "logged": logged},
        "forte": {"ability": "B4", "logged": log(), "tax": 0},
        "body": {"wounds": {}, "ptgs": {name: f"B{step}" for name, step in STEPS.items()}},
        "artha": {"fate": 3, "persona": 2, "deeds": 1},
    }


# Helping at Ob 4 is a challenging test for B2, and the last that Odo needs.
SHEETS = {"mara": sheet("B4", log()), "odo": sheet("B2", log(routine=2))}


class Lossy(httpx.HTTPTransport):
    """Delivers every request, and loses the first answer and every second one after it."""

    def __init__(self):
        super().__init__()
        self.answers = []

    def handle_request(self, request):
        response = super().handle_request(request)
        response.read()
        self.answers.append(response.json())
        if len(self.answers) % 2:
            raise httpx.ReadTimeout("The answer was lost.")
        return response


@pytest.fixture
def network():
    return Lossy()


@pytest.fixture
def client(server, network):
    with httpx.Client(base_url=server.url, transport=network, timeout=60) as client:
        yield client


def cast_until(server, wanted):
    """The server's key decides the dice, so this looks for a tap that goes as a test needs."""
    for tap in range(2000):
        cast(server.http, casting := prepare(f"tap-{tap}", SHEETS, "mara", "odo", SPELL))
        if wanted(casting.result):
            return casting
    raise AssertionError("no casting went that way")


def test_a_retry_gets_the_dice_that_were_lost(client, network):
    cast(client, casting := prepare("tap", SHEETS, "mara", "odo", SPELL))
    lost, retried = network.answers
    assert retried["audit"]["source"] == "idempotent"
    assert lost["audit"]["id"] == retried["audit"]["id"]
    assert lost["audit"]["draws"] == retried["audit"]["draws"]
    assert casting.result == retried

    cast(client, casting)
    assert len(network.answers) == 2


def test_one_loop_updates_the_caster_and_the_helper(server):
    sheets = cast_until(server, lambda result: result["tax"]["lost"] == 2).sheets()
    assert sheets["mara"]["sorcery"] == {"ability": "B4", "logged": log(difficult=1)}
    assert sheets["mara"]["forte"] == {"ability": "B4", "logged": log(difficult=1), "tax": 2}
    assert sheets["odo"]["sorcery"] == {"ability": "B3", "logged": log()}
    assert sheets["mara"]["artha"] == SHEETS["mara"]["artha"]


def test_overtax_wounds_the_caster(server):
    casting = prepare("tap", SHEETS, "mara", "odo", SPELL | {"obstacle": 9})
    cast(server.http, casting)
    assert sum(casting.sheets()["mara"]["body"]["wounds"][name] for name in STEPS) == 1


def test_a_continuations_effects_replace_its_parents(server, client, network):
    casting = cast_until(server, lambda result: result["tax"]["lost"] == 3)
    spend(client, casting, "saving_grace", on="tax")
    lost, retried = network.answers
    assert lost["audit"]["draws"] == retried["audit"]["draws"]
    spend(client, casting, "call_on")

    mara = casting.sheets()["mara"]
    assert mara["artha"] == {"fate": 3, "persona": 2, "deeds": 0}
    assert mara["forte"]["tax"] == retried["tax"]["total"]
    assert mara["forte"]["logged"] == mara["sorcery"]["logged"] == log(difficult=1)
