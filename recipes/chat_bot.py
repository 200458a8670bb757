"""A chat bot's `/bw b4 ob3` command, with a button for each way to spend artha afterwards."""

from dataclasses import dataclass, field
from typing import Any

import httpx


@dataclass
class Message:
    text: str
    buttons: dict[str, str] = field(default_factory=dict)
    """Each caption, with its button id."""


@dataclass
class Bot:
    emberwheel: httpx.Client
    receipts: dict[tuple[str, str], str] = field(default_factory=dict)
    """The latest receipt, by user and roll. A receipt is too long for a button id."""

    def command(self, user: str, text: str) -> Message:
        response = self.emberwheel.post("/v1/notation/roll", json={"text": text})
        if response.is_error:
            return Message(response.json()["detail"])
        return self._show(user, response.json()["result"])

    def press(self, user: str, button_id: str) -> Message:
        roll_id, _, spend = button_id.partition(":")
        if (user, roll_id) not in self.receipts:
            return Message("Only the player who rolled can spend on this roll.")
        request = {"receipt": self.receipts[user, roll_id], "after": [spend]}
        response = self.emberwheel.post("/v1/receipts/continue", json=request)
        if response.is_error:
            return Message(response.json()["detail"])
        return self._show(user, response.json())

    def _show(self, user: str, result: dict[str, Any]) -> Message:
        roll_id = result["audit"]["id"]  # A roll and its continuations share it.
        self.receipts[user, roll_id] = result["audit"]["receipt"]
        spends = result.get("actor", result)["available_after"]  # A versus test has two sides.
        buttons = {spend.replace("_", " ").title(): f"{roll_id}:{spend}" for spend in spends}
        return Message(result["summary"], buttons)
