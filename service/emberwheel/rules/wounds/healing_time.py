"""How long a wound takes to heal, and when each of its dice returns."""

from fractions import Fraction

from emberwheel.base.models import Model, Step
from emberwheel.dice.sources import SIDES, Dice
from emberwheel.rules.wounds.grayscale import Severity
from emberwheel.rules.wounds.rows import RECOVERY, RECOVERY_DICE, HealingUnit
from emberwheel.tables.rulebook import Rule

TIME_DICE = Rule("wound.time_dice")


class HealingTime(Model):
    """A time from the Health test, to two decimal places."""

    unit: HealingUnit
    least: float
    most: float
    amount: float | None
    """Null if only the range is known: send `time` or `roll_time` to settle it."""

    def times(self, share: Fraction) -> "HealingTime":
        def part(whole: float) -> float:
            return float(round(Fraction(whole) * share, 2))

        amount = None if self.amount is None else part(self.amount)
        return HealingTime(
            unit=self.unit, least=part(self.least), most=part(self.most), amount=amount
        )

    def spoken(self) -> str:
        if self.amount is None:
            return f"{self.least:g} to {self.most:g} {self.unit}"
        return f"{self.amount:g} {self.unit.removesuffix('s') if self.amount == 1 else self.unit}"


class DieReturn(Model):
    """A die that rest will bring back."""

    share: str
    """The fraction of the whole time, such as `1/3`; `1` is the end."""
    time: HealingTime


def dice_returning(wound: Severity, time: HealingTime) -> list[DieReturn]:
    shares = (share for share in RECOVERY[wound].dice_return if share != "0")
    return [DieReturn(share=share, time=time.times(Fraction(share))) for share in shares]


def roll_time(wound: Severity, dice: Dice, working: list[Step]) -> int:
    """Rolls within a serious wound's range. Adds to `working`."""
    row = RECOVERY_DICE[wound]
    faces = dice.roll("time", row.dice)
    total = sum(-(-face * row.sides // SIDES) for face in faces)
    text = f"By our ruling, {row.dice}d{row.sides}: {total} {RECOVERY[wound].unit}"
    working.append(TIME_DICE.step(text, "time", total))
    return total
