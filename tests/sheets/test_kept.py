"""Sheets that users keep must open whole in every later release. Never edit those under kept/."""

import json
from pathlib import Path

import jsonschema
import pytest
from tests.support.checkout import read

from emberwheel import resolve

KEPT = sorted((Path(__file__).parent / "kept").glob("*/*.json"))


def holds(whole, part):
    """Whether all of `part` is in `whole`, which may have gained fields and entries."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], each) for key, each in part.items())
    if isinstance(part, list):
        return len(whole) >= len(part) and all(map(holds, whole, part))
    return whole == part


def test_there_are_kept_sheets_and_a_loss_would_be_seen():
    assert len(KEPT) >= 4
    assert not holds({"a": [{"b": 1}]}, {"a": [{"b": 2}]})


@pytest.mark.parametrize("path", KEPT, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_kept_sheet_opens_whole_and_plays(path):
    kept = json.loads(path.read_text(encoding="utf-8"))
    jsonschema.validate(kept, json.loads(read("schema/sheet.schema.json")))
    opened = resolve("sheets/check", {"sheet": kept})["sheet"]
    assert holds(opened, {name: each for name, each in kept.items() if name != "derived"})
    request = {"sheets": [kept], "who": opened["id"], "ability": "Health", "obstacle": 1}
    assert resolve("play/test", request)["sheets"][0]["revision"] == opened["revision"] + 1
