"""A back end that keeps character sheets, casts a helped spell, and survives a lost answer."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from time import sleep
from typing import Any

import httpx

Json = dict[str, Any]


@dataclass
class Casting:
    """One tap on Cast. Store it before calling: a retry must send the same key and request."""

    key: str
    request: Json
    before: Json
    """The sheets as they stood."""
    result: Json | None = None

    def sheets(self) -> Json:
        """The sheets now. Starting from `before` lets a continuation replace its parent."""
        sheets = deepcopy(self.before)
        for effect in self.result["effects"] if self.result else []:
            name, _, part = effect["ref"].partition("/")
            for field in ("ability", "logged", "tax", "wounds"):
                if effect[field] is not None:
                    sheets[name][part][field] = effect[field]
            for kind, points in effect["spent"].items():
                sheets[name]["artha"][kind] -= points
        return sheets


def prepare(key: str, sheets: Json, caster: str, helper: str, spell: Json) -> Casting:
    def tag(name: str, part: str) -> Json:
        return {"ref": f"{name}/{part}", "logged": sheets[name][part]["logged"]}

    own, theirs = sheets[caster], sheets[helper]
    aid = {"ability": theirs["sorcery"]["ability"], "wounds": theirs["body"]["wounds"]}
    request = {
        "spell": spell,
        "sorcery": own["sorcery"]["ability"],
        **tag(caster, "sorcery"),
        "helpers": [aid | tag(helper, "sorcery")],
        "forte": own["forte"]["ability"],
        "tax": own["forte"]["tax"],
        "tax_test": tag(caster, "forte"),
        "wounds": own["body"]["wounds"] | {"ref": f"{caster}/body"},
        "ptgs": own["body"]["ptgs"],
    }
    return Casting(key, request, deepcopy(sheets))


def cast(emberwheel: httpx.Client, casting: Casting) -> None:
    if casting.result is None:
        headers = {"Idempotency-Key": casting.key}
        casting.result = _post(emberwheel, "/v1/spells/cast", casting.request, headers)


def spend(emberwheel: httpx.Client, casting: Casting, artha: str, on: str = "pool") -> None:
    """Needs no key: continuing one receipt in one way always gives the same dice."""
    assert casting.result, "cast first"
    request = {"receipt": casting.result["audit"]["receipt"], "after": [artha], "on": on}
    casting.result = _post(emberwheel, "/v1/receipts/continue", request, {})


def _post(emberwheel: httpx.Client, path: str, request: Json, headers: dict[str, str]) -> Json:
    for pause in (0, 0.1, 0.5, 2):
        sleep(pause)
        with suppress(httpx.TransportError):
            response = emberwheel.post(path, json=request, headers=headers)
            if not response.is_server_error:
                result: Json = response.raise_for_status().json()
                return result
    raise TimeoutError("Emberwheel did not answer. It is safe to try again later.")
