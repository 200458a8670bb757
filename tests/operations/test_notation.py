import pytest

from emberwheel.audit.keys import Keyring, generate_pem
from emberwheel.base.errors import AgainstTheRules, BadTicket, ConflictingFields, WrongFaceCount
from emberwheel.operations.call import Call, Service
from emberwheel.operations.registry import OPERATIONS

SERVICE = Service(OPERATIONS, Keyring.from_pem(generate_pem()))


def ask(operation, /, **request):
    return Call(SERVICE).perform(OPERATIONS[operation], request).model_dump(mode="json")


def test_parsing_gives_a_request_that_rolls_the_same_dice():
    text = "b4 fk2 vs g3 bl # Duel"
    parsed, rolled = ask("notation/parse", text=text), ask("notation/roll", text=text, seed="s")
    direct = ask(parsed["operation"], **parsed["request"], seed="s")
    assert rolled["operation"] == parsed["operation"] == "tests/versus"
    assert rolled["result"] | {"audit": None} == direct | {"audit": None}
    assert rolled["summary"] == direct["summary"]
    assert rolled["summary"].startswith("Duel: ")


def test_a_roll_can_be_continued():
    result = ask("notation/roll", text="b2 ob2", faces=[6, 1])["result"]
    continued = ask(
        "receipts/continue", receipt=result["audit"]["receipt"], after=["luck"], faces=[5]
    )
    assert (result["passed"], continued["passed"]) == (False, True)


def test_a_ticket_covers_the_same_test_however_it_is_spelled():
    ticket = ask("tickets", operation="notation/roll", request={"text": "b4 ob3", "label": "Up"})
    dice = {"ticket": ticket["ticket"], "nonce": "n"}
    rolled = ask("notation/roll", text="OB 3 B4 # Up", **dice)
    assert rolled["result"]["audit"]["source"] == "ticket"
    with pytest.raises(BadTicket):
        ask("notation/roll", text="b5 ob3 # Up", **dice)


@pytest.mark.parametrize(
    ("request_", "error", "pointer"),
    [
        ({"text": "b4 # One", "label": "Two"}, ConflictingFields, "/label"),
        ({"text": "b4", "seed": "s", "faces": [1]}, ConflictingFields, "/faces"),
        ({"text": "b4", "faces": [1]}, WrongFaceCount, "/faces"),
        ({"text": "b4 bl fk2 ob1"}, AgainstTheRules, "/text"),
    ],
)
def test_a_refusal_points_at_a_field_that_was_sent(request_, error, pointer):
    with pytest.raises(error) as caught:
        ask("notation/roll", **request_)
    assert [fault.pointer for fault in caught.value.errors] == [pointer]
