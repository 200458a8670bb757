from emberwheel.operations.operation import ONE_POOL, Heading, Operation
from emberwheel.rules.wounds.healing import heal_wound
from emberwheel.rules.wounds.losses import take_lasting_loss
from emberwheel.rules.wounds.pain import end_relief, grit_teeth, shrug_off
from emberwheel.rules.wounds.recovery import recover_from_wound
from emberwheel.rules.wounds.treatment import give_first_aid, treat_wound
from emberwheel.rules.wounds.wounding import assess_wound, bleed_out

_BLOW = {
    "damage": "B7",
    "ptgs": {
        "superficial": "B3",
        "light": "B5",
        "midi": "B7",
        "severe": "B8",
        "traumatic": "B9",
        "mortal": "B10",
    },
    "wounds": {"superficial": 1},
    "stats": {"speed": "B3"},
}
_BLEEDING = {"wound": "severe", "wounds": {"severe": 1, "light": 1}}
_TENDING = {**_BLEEDING, "skill": "surgery", "healer": {"ability": "B5", "carefully": True}}
_TREATED = {"wound": "severe", "wounds": {"severe": 1, "recovered": 1}, "care": {"treated": True}}

HEADINGS = [
    Heading(
        "Wounds",
        "Taking wounds, bearing them, tending them and healing.",
        [
            Operation("wounds/assess", "assessWound", assess_wound, _BLOW),
            Operation(
                "wounds/shrug-off",
                "shrugOff",
                shrug_off,
                {"wounds": {"superficial": 2}, "health": "B4"},
                outcome=("passed",),
                pools=ONE_POOL,
            ),
            Operation(
                "wounds/grit-teeth",
                "gritTeeth",
                grit_teeth,
                {"wounds": {"light": 1}, "health": "B5"},
                outcome=("passed",),
                pools=ONE_POOL,
            ),
            Operation(
                "wounds/end-relief",
                "endRelief",
                end_relief,
                {"wounds": {"light": 1, "recovered": 1, "gritted": 1}},
            ),
            Operation("wounds/bleed-out", "bleedOut", bleed_out, _BLEEDING),
            Operation(
                "wounds/first-aid",
                "giveFirstAid",
                give_first_aid,
                _TENDING,
                outcome=("passed",),
                pools={"pool": ("healer",)},
            ),
            Operation(
                "wounds/treat",
                "treatWound",
                treat_wound,
                _TENDING,
                outcome=("passed", "loss.incurred"),
                pools={"pool": ("healer",)},
            ),
            Operation(
                "wounds/recover",
                "recoverFromWound",
                recover_from_wound,
                {**_TREATED, "health": "B6", "time": 2},
                outcome=("passed", "time.amount", "time.unit", "loss.incurred"),
                pools=ONE_POOL,
            ),
            Operation(
                "wounds/heal",
                "healWound",
                heal_wound,
                {**_TREATED, "care": {"treated": True, "mending": True}},
            ),
            Operation(
                "wounds/lasting-loss",
                "takeLastingLoss",
                take_lasting_loss,
                {"stat": "B4", "due": 1},
            ),
        ],
    )
]
