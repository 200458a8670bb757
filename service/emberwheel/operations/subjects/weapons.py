from emberwheel.operations.operation import ONE_POOL, Heading, Operation
from emberwheel.rules.weapons.barbs import remove_barb
from emberwheel.rules.weapons.breakage import break_weapon
from emberwheel.rules.weapons.missile_hits import missile_hit
from emberwheel.rules.weapons.shots import missile_range, shoot
from emberwheel.rules.weapons.strikes import melee_hit, strike, weapon_damage

_AXE = {"power": "B5", "weapon": "Sweet Axe"}
_BOW = {"weapon": "hunting_bow", "ammunition": "bodkin_head", "range": "extreme"}

HEADINGS = [
    Heading(
        "Weapons",
        "Damage, Strikes, shots and throws.",
        [
            Operation("weapons/damage", "weaponDamage", weapon_damage, _AXE),
            Operation("weapons/melee-hit", "meleeHit", melee_hit, {**_AXE, "margin": 2}),
            Operation(
                "weapons/strike",
                "strike",
                strike,
                {"ability": "B4", **_AXE, "make": "dwarven"},
                outcome=("hit", "damage", "va"),
                pools=ONE_POOL,
            ),
            Operation(
                "weapons/break",
                "breakWeapon",
                break_weapon,
                {"weapon": "Sweet Axe", "make": "dwarven"},
            ),
            Operation("weapons/range", "missileRange", missile_range, _BOW),
            Operation(
                "weapons/shoot",
                "shoot",
                shoot,
                {"ability": "B5", "obstacle": 2, **_BOW},
                outcome=("misfired", "hit", "damage", "va"),
                pools=ONE_POOL,
            ),
            Operation(
                "weapons/missile-hit",
                "missileHit",
                missile_hit,
                {**_BOW, "successes": 4, "obstacle": 2},
                outcome=("hit", "damage", "va"),
            ),
            Operation(
                "weapons/remove-barb",
                "removeBarb",
                remove_barb,
                {"skill": "surgery", "barb": "B7", "healer": {"ability": "B4"}},
                outcome=("passed", "damage"),
                pools={"pool": ("healer",)},
            ),
        ],
    )
]
