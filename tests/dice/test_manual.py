import json
import re
from itertools import islice

import pytest
from tests.support.checkout import ROOT, blocks, read

from emberwheel.base.errors import WrongFaceCount
from emberwheel.dice.sources import GivenDice, stream_faces
from emberwheel.operations.library import resolve
from emberwheel.operations.registry import OPERATIONS

MANUAL = read("docs/dice.md")


def test_its_code_and_its_vectors_give_the_real_faces():
    names = {}
    exec(blocks(MANUAL, "python")[0], names)
    vectors = re.findall(r"\| `(\S+)` \| `[0-9a-f]{12}` \|.*\| ([1-6 ]+) \|", MANUAL)
    assert len(vectors) == 3
    for stream, listed in vectors:
        real = stream_faces("emberwheel", stream, 200)
        assert list(islice(names["faces"]("emberwheel", stream), 200)) == real
        assert " ".join(map(str, real)).startswith(listed)


def test_its_worked_roll_is_true():
    request = json.loads(blocks(MANUAL, "json")[0])
    dice = resolve("rolls", request, seed=request.pop("seed"))["dice"]
    rows = re.findall(r"\| \d \| `\S+` \| (\d) \|.*\| (\d) \|", MANUAL)
    assert [(str(die["face"]), str(die["worth"])) for die in dice] == rows
    needs = re.findall(r"\| `(\[.*\])` \| `need: (.*)` \|", MANUAL)
    assert len(needs) == 3
    for faces, need in needs:
        with pytest.raises(WrongFaceCount) as refusal:
            resolve("rolls", request, faces=json.loads(faces))
        assert refusal.value.problem()["need"] == json.loads(need)


def test_it_lists_every_stream_that_the_conformance_cases_reach():
    streams = set()
    for path in (ROOT / "schema/conformance/v1").glob("*.json"):
        for case in json.loads(path.read_text(encoding="utf-8"))["cases"]:
            # Streams in play are named after the characters, and have a test of their own.
            if "faces" in case and "expect" in case and not OPERATIONS[case["operation"]].moment:
                operation, dice = OPERATIONS[case["operation"]], GivenDice(case["faces"])
                operation.function(operation.rule_request(**case["request"]), dice)
                streams |= {stream.partition(".")[0] for stream in dice.drawn}
    section = MANUAL[MANUAL.index("## Streams") : MANUAL.index("| Operation | Order |")]
    assert streams == set(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE))


def test_its_streams_in_play_are_true():
    attack, dice = OPERATIONS["play/attack"], GivenDice([6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 1])
    stats = "Will", "Perception", "Agility", "Speed", "Power", "Forte", "Mace"
    abilities = [{"name": name, "ability": "B3"} for name in stats]
    armor = {"armor": "gambeson", "location": "torso", "quality": "superior"}
    sheets = [
        {"name": "Ada", "abilities": abilities, "weapons": [{"name": "Mace", "weapon": "mace"}]},
        {"name": "Bram", "abilities": abilities, "armor": [armor], "artha": {"deeds": 1}},
    ]
    spends = [{"on": "Bram.armor", "after": ["saving_grace"]}]
    request = attack.rule_request(sheets=sheets, who="Ada", target="Bram", spends=spends)
    attack.function(request, dice)
    section = MANUAL.partition("### In play")[2].partition("\n## ")[0]
    assert list(dice.drawn) == re.findall(r"^\| `(\S+)` \|", section, re.MULTILINE)
