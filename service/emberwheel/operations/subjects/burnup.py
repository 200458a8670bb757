from emberwheel.burnup.combat import interrupt, knock_out, price_attacks
from emberwheel.burnup.movement import fall, travel
from emberwheel.operations.operation import Heading, Operation

HEADINGS = [
    Heading(
        "Burn Up",
        "The additional rules of Burn Up, another game, which has no dice.",
        [
            Operation(
                "burn-up/attacks",
                "burnUpAttacks",
                price_attacks,
                {"style": "double_weapon", "attacks": 3},
            ),
            Operation(
                "burn-up/interrupt",
                "burnUpInterrupt",
                interrupt,
                {"sequence": 22, "energy": 6, "against": 27},
            ),
            Operation(
                "burn-up/travel",
                "burnUpTravel",
                travel,
                {"speed": 5, "hours": 11, "fortitude": 40, "energy": 20},
            ),
            Operation(
                "burn-up/knockout",
                "burnUpKnockout",
                knock_out,
                {"weapon": "unarmed", "damage": 28, "fortitude": 25},
            ),
            Operation(
                "burn-up/fall", "burnUpFall", fall, {"lurks": 2, "athletics": 25, "energy": 5}
            ),
        ],
    )
]
