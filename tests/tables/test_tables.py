import tomllib
from collections import Counter

import pytest

from emberwheel.base.errors import NotFound, Unreadable
from emberwheel.base.text import fold
from emberwheel.tables.catalog import TABLES, describe
from emberwheel.tables.rulebook import RULES, Rule
from emberwheel.tables.table import Row, Standing, Table


@pytest.fixture
def blades(tmp_path, monkeypatch):
    (tmp_path / "blades.toml").write_text("""
        defaults = { standing = "printed" }
        [rows]
        poor_sword = { name = "Sword" }
        fine_sword = { name = "Sword", standing = "ruling" }
        dirk = { name = "Long Knife" }
        hand_axe = {}
    """)
    blades = Table("blades", Row)
    monkeypatch.setattr(blades, "sources", lambda: [tmp_path / "blades.toml"])
    return blades


def test_rows_take_defaults_and_a_name_from_their_key(blades):
    assert blades["hand_axe"] == Row(key="hand_axe", name="Hand axe", standing="printed")
    assert blades["fine_sword"].standing is Standing.RULING


def test_a_row_is_found_by_key_or_by_name(blades):
    assert blades.find("Poor-Sword").key == "poor_sword"
    assert blades.lookup("long knife", "/weapon").key == "dirk"


def test_an_ambiguous_name_lists_the_choices(blades):
    with pytest.raises(Unreadable, match="ambiguous") as refusal:
        blades.lookup("sword", "/weapon")
    assert refusal.value.problem()["suggestions"] == ["poor_sword", "fine_sword"]
    assert refusal.value.errors[0].pointer == "/weapon"


def test_a_near_name_suggests_its_key(blades):
    with pytest.raises(NotFound, match="Did you mean dirk"):
        blades.find("long knive")


@pytest.mark.parametrize("name", TABLES)
def test_every_row_can_be_found_and_read_back(name):
    rows = TABLES[name]
    assert describe(rows)
    for row in rows:
        assert fold(row.key) == row.key
        assert rows.find(row.key.upper()) is row
        assert rows.row_type.model_validate(row.model_dump(mode="json")) == row


def test_no_two_files_give_the_same_rule():
    texts = (path.read_text(encoding="utf-8") for path in RULES.sources())
    ids = Counter(id for text in texts for id in tomllib.loads(text)["rows"])
    assert [id for id, times in ids.items() if times > 1] == []


def test_every_ruling_has_a_reason():
    assert [row.key for row in RULES if row.standing is Standing.RULING and not row.reason] == []


def test_a_rule_gives_its_numbers_to_the_code_and_to_its_text():
    assert Rule("test.help")["expert"] == 5
    assert "from exponent 5" in RULES["test.help"].text
