from emberwheel.operations.operation import ONE_POOL, Heading, Operation
from emberwheel.rules.sorcery.casting import cast_spell
from emberwheel.rules.sorcery.mishaps import garble_spell
from emberwheel.rules.sorcery.preview import preview_spell
from emberwheel.rules.sorcery.sickness import recover_from_tax
from emberwheel.rules.sorcery.tax import resist_tax

_CASTING = {
    "sorcery": "B5",
    "forte": "B4",
    "spell": {"name": "Spark", "obstacle": 3, "actions": 4},
    "carefully": 2,
    "patiently": 1,
}
_FACETS = {
    "element": "fire",
    "impetus": "create",
    "origin": "presence",
    "duration": "instantaneous",
    "area": "single_target",
}

HEADINGS = [
    Heading(
        "Spells",
        "Casting, mishaps, tax and the sickness.",
        [
            Operation(
                "spells/cast",
                "castSpell",
                cast_spell,
                _CASTING,
                outcome=("passed", "mishap.kind", "tax.lost", "tax.unconscious", "tax.overtax"),
                pools={"pool": (), "tax": ("tax_test",)},
            ),
            Operation("spells/preview", "previewSpell", preview_spell, _CASTING),
            Operation(
                "spells/tax",
                "resistTax",
                resist_tax,
                {"forte": "B4", "obstacle": 4, "tax": 1},
                outcome=("lost", "unconscious", "overtax"),
                pools={"pool": (), "tax": ()},
            ),
            Operation(
                "spells/recover",
                "recoverFromTax",
                recover_from_tax,
                {"health": "B4", "tax": 2},
                outcome=("hours",),
                pools=ONE_POOL,
            ),
            Operation(
                "spells/garble",
                "garbleSpell",
                garble_spell,
                {"facets": _FACETS},
                outcome=("facets",),
            ),
        ],
    )
]
