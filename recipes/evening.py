"""A back end that plays a whole evening: one call for each moment, and no rule of its own.

Run it against a server:  python recipes/evening.py http://127.0.0.1:8000
"""

import sys
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import Any

import httpx

Json = dict[str, Any]
FILES = sorted((Path(__file__).parent / "party").iterdir())


class Table:
    """All that a back end keeps is `sheets`: one JSON document for each character."""

    def __init__(self, emberwheel: httpx.Client) -> None:
        self.emberwheel = emberwheel
        self.sheets: list[Json] = []

    def join(self, file: Path) -> Json:
        imported = self._post("sheets/import", content=file.read_bytes())
        self.sheets = [*self.sheets, imported["sheet"]]
        return imported

    def meet(self, **npc: Any) -> Json:
        made = self._post("sheets/npc", json=npc)
        self.sheets = [*self.sheets, made["sheet"]]
        return made

    def play(self, moment: str, **request: Any) -> Json:
        result = self._post(f"play/{moment}", json={"sheets": self.sheets, **request})
        self.sheets = result["sheets"]
        return result

    def accept(self, last: Json, offer: Json) -> Json:
        """Takes one of a result's `offers`. The answer replaces that result."""
        receipt = last["audit"]["receipt"]
        return self.play("spend", receipt=receipt, on=offer["on"], after=[offer["spend"]])

    def _post(self, operation: str, **body: Any) -> Json:
        # Every try has the same key and the same sheets, so a lost answer comes again unchanged.
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        for pause in (0, 0.1, 0.5, 2):
            sleep(pause)
            with suppress(httpx.TransportError):
                response = self.emberwheel.post(f"/v1/{operation}", headers=headers, **body)
                if response.is_client_error:
                    raise ValueError(response.json()["detail"])
                if response.is_success:
                    result: Json = response.json()
                    return result
        raise TimeoutError("Emberwheel did not answer, and the sheets are as they were.")


def evening(table: Table) -> Iterator[Json]:
    """The story. Its obstacles, days and hours are what the GM and the players said."""
    for file in FILES:
        yield table.join(file)

    helpers = [{"who": "Corvin", "ability": "Soldiering"}]
    yield table.play(
        "test", who="Wren", ability="Tracking", forks=["Hunting"], helpers=helpers, obstacle=3
    )
    yield table.play("test", who="Corvin", ability="Climbing", obstacle=1)  # He never learned to.

    plea = table.play("test", who="Ilse", ability="Persuasion", obstacle=4)
    yield plea
    if plea["offers"]:
        yield table.accept(plea, plea["offers"][0])

    yield table.play("circles", who="Corvin", contact="The toll keeper", reputation="Held the ford")
    yield table.play("buy", who="Ilse", item="knife", cash=1)
    yield table.play("cast", who="Ilse", spell="Marsh Light")

    sword = {"name": "Notched sword", "weapon": "poor_sword"}
    yield table.meet(name="Bandit", skills=[{"name": "Sword"}], weapons=[sword])
    yield table.play("attack", who="Bandit", target="Corvin", defense="block")
    yield table.play("attack", who="Corvin", target="Bandit", location="arm")
    yield table.play("attack", who="Wren", weapon="Hunting bow", target="Bandit")

    yield table.play("hurt", who="Corvin", damage="B6")  # The old bridge gives way.
    yield table.play("treat", who="Wren", ability="Herbalism", patient="Corvin")

    awards = [{"who": "Wren", "award": "workhorse"}, {"who": "Ilse", "award": "belief"}]
    yield table.play("end-session", awards=awards)
    yield table.play("downtime", days=70, practice=[{"who": "Wren", "ability": "Bow", "hours": 4}])


if __name__ == "__main__":
    with httpx.Client(base_url=sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000") as client:
        for moment in evening(Table(client)):
            print(moment["summary"])
            for change in moment.get("changes", ()):
                print(f"    {change['text']}")
