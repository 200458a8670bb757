"""A weapon that comes to harm."""

from emberwheel.base.models import Result, Step
from emberwheel.base.text import one_line, plural
from emberwheel.dice.rating import Rating, Stat
from emberwheel.rules.weapons.damage import BalanceDice
from emberwheel.rules.weapons.melee import Wielder
from emberwheel.rules.weapons.strikes import any_weapon
from emberwheel.tables.rulebook import Rule

BREAKAGE = Rule("weapon.breakage")


class BreakWeaponRequest(Wielder):
    """`weapon` may also be a key of the `missile_weapons` table."""

    power: Stat = Rating("B1")
    """Makes no difference here. It is taken so that a weapon can be sent as for a Strike."""
    balance_dice: BalanceDice | None = None
    """The weapon's balance dice, if not those that its quality and make give."""


class BreakWeaponResult(Result):
    broken: bool
    """Whether the weapon is past use."""
    balance_dice_lost: int
    """The balance dice that it loses in place of breaking."""
    balance_dice: int
    """What to send as `balance_dice` from now on."""
    working: list[Step]
    """Why it breaks, or does not."""


def break_weapon(request: BreakWeaponRequest) -> BreakWeaponResult:
    """Harm a weapon, as by a complication: it loses its balance dice, or else it breaks."""
    weapon = any_weapon(request, request.balance_dice)
    return harm(weapon.title, weapon.balance.dice if weapon.balance else 0)


def harm(title: str, balance_dice: int) -> BreakWeaponResult:
    """A weapon loses all its balance dice at once, and breaks only if it has none."""
    if balance_dice:
        summary = f"{title} loses {plural(balance_dice, 'balance die', 'balance dice')}"
    else:
        summary = f"{title} has no balance dice to lose, and breaks"
    return BreakWeaponResult(
        summary=one_line(summary),
        broken=not balance_dice,
        balance_dice_lost=balance_dice,
        balance_dice=0,
        working=[BREAKAGE.step(summary, "broken", balance_dice)],
    )
