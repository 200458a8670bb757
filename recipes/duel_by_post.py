"""A Duel of Wits by post, between two players who trust neither each other nor a GM.

Each player keeps a `Player`. What its methods return is posted in public; nothing else is shared.
"""

import hashlib
import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import httpx

Json = dict[str, Any]


class Foul(Exception):
    """The other player's post does not hold up."""


class Reveal(NamedTuple):
    who: str
    action: str
    salt: str


@dataclass
class Player:
    emberwheel: httpx.Client
    who: str
    sheets: list[Json]
    """Both players' sheets, as they agreed them."""
    state: Json = field(default_factory=dict)
    summary: str = ""
    """What the last roll came to."""
    _script: list[Reveal] = field(default_factory=list)
    _sealed: list[Json] = field(default_factory=list)
    _operation: str = ""
    _request: Json = field(default_factory=dict)
    _ticket: str = ""
    _posted: Json = field(default_factory=dict)

    def agree_to_begin(self, sides: list[Json]) -> None:
        self._operation = "conflicts/duel/begin"
        self._request = {"sheets": self.sheets, "sides": sides}

    def seal(self, script: list[str]) -> Json:
        """Hashed here, so that not even the server sees the script."""
        self._script = [Reveal(self.who, action, secrets.token_hex(16)) for action in script]
        texts = (f"emberwheel-script:{who}:{salt}:{action}" for who, action, salt in self._script)
        commitments = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
        return {"who": self.who, "commitments": commitments}

    def note_seals(self, seals: list[Json]) -> None:
        """Reveal nothing until both are posted."""
        if {seal["who"] for seal in seals} != {side["who"] for side in self.state["sides"]}:
            raise Foul("Both sides must seal a script first.")
        self._sealed = seals

    def reveal(self) -> Reveal:
        volley: int = self.state["volley"]
        return self._script[volley - 1]

    def note_reveals(self, reveals: list[Reveal]) -> None:
        """With no `ability` or `attack`, each side rolls its best skill and splits it in half."""
        self._operation = "conflicts/duel/volley"
        self._request = {
            "sheets": self.sheets,
            "state": self.state,
            "actions": [{"who": each.who, "action": each.action} for each in reveals],
            "salts": [{"who": each.who, "salt": each.salt} for each in reveals],
            "sealed": self._sealed if self.state["volley"] == 1 else [],
        }

    def commit_to_dice(self) -> str:
        """The roller posts this, and keeps the ticket."""
        ticket = self._get_ticket()
        self._ticket = ticket["ticket"]
        return str(ticket["commitment"])

    def pick_nonce(self, commitment: str) -> str:
        """The other player answers with this. Their own ticket shows what should be rolled."""
        nonce, request = secrets.token_hex(16), self._get_ticket()["request"]
        self._posted = {"commitment": commitment, "nonce": nonce, "request": request}
        return nonce

    def roll(self, nonce: str) -> str:
        return str(self._play({"ticket": self._ticket, "nonce": nonce})["audit"]["receipt"])

    def follow(self, receipt: str) -> None:
        """Checks the roller's receipt, and plays its dice on this player's own copies."""
        checked = self._call("receipts/verify", {"receipt": receipt})
        fair = {"valid": True, "source": "ticket", "operation": self._operation, "parent": None}
        for name, expected in (fair | self._posted).items():
            if checked[name] != expected:
                raise Foul(f"The receipt's {name} is not what was agreed.")
        self._play({"seed": checked["result"]["audit"]["seed"]})

    def _get_ticket(self) -> Json:
        return self._call("tickets", {"operation": self._operation, "request": self._request})

    def _play(self, dice: Json) -> Json:
        result = self._call(self._operation, self._request | dice)
        self.sheets, self.state, self.summary = result["sheets"], result["state"], result["summary"]
        return result

    def _call(self, operation: str, request: Json) -> Json:
        response = self.emberwheel.post(f"/v1/{operation}", json=request)
        if (
            response.status_code == httpx.codes.CONFLICT
            and response.json()["code"] == "broken_seal"
        ):
            raise Foul(response.json()["detail"])
        answer: Json = response.raise_for_status().json()
        return answer


# The order of the posts. On a forum, hours may pass between any two lines.


def begin(roller: Player, other: Player, sides: list[Json]) -> None:
    for player in roller, other:
        player.agree_to_begin(sides)
    roll_fairly(roller, other)


def play_exchange(roller: Player, other: Player, scripts: dict[str, list[str]]) -> None:
    players = roller, other
    seals = [player.seal(scripts[player.who]) for player in players]
    for player in players:
        player.note_seals(seals)
    for _ in range(3):
        if roller.state["outcome"]:
            return
        reveals = [player.reveal() for player in players]
        for player in players:
            player.note_reveals(reveals)
        roll_fairly(roller, other)


def roll_fairly(roller: Player, other: Player) -> None:
    commitment = roller.commit_to_dice()
    nonce = other.pick_nonce(commitment)
    receipt = roller.roll(nonce)
    other.follow(receipt)
