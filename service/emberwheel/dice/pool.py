"""Throws a pool, follows its added dice, and applies the spends made after the roll."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from emberwheel.base.models import Choice, Model
from emberwheel.dice.rating import Shade
from emberwheel.dice.sources import SIDES, Dice


class Spend(Choice):
    """A way to change a roll after seeing it."""

    LUCK = "luck"
    SAVING_GRACE = "saving_grace"
    CALL_ON = "call_on"


class DieSource(Choice):
    """Why a die was rolled."""

    ABILITY = "ability"
    ADVANTAGE = "advantage"
    FORK = "fork"
    HELP = "help"
    BOON = "boon"
    DIVINE_INSPIRATION = "divine_inspiration"
    BALANCE = "balance"
    PATIENCE = "patience"
    CASH = "cash"
    FUND = "fund"
    ARMOR = "armor"
    ASTROLOGY = "astrology"
    ASTROLOGY_RISK = "astrology_risk"
    OPEN_ENDED = "open_ended"
    LUCK = "luck"
    SAVING_GRACE = "saving_grace"
    CALL_ON = "call_on"


class Die(Model):
    """One die on the table."""

    face: int
    success: bool
    source: DieSource
    parent: int | None
    """The index of the die that added this one."""
    replaces: int | None
    """The index of the die that this one rerolled."""
    standing: bool
    """False once the die has been rerolled."""
    worth: int
    """What it adds to the successes: 1, 0, or -1 for a failed `astrology_risk` die."""


class Handful(NamedTuple):
    """Some dice of the first throw that are alike."""

    size: int
    source: DieSource
    success_from: int


class Pool(NamedTuple):
    """The dice to throw, in order. Astrology dice belong last."""

    handfuls: tuple[Handful, ...]
    shade: Shade
    open_ended: bool

    @property
    def size(self) -> int:
        return sum([handful.size for handful in self.handfuls])


class Roll(NamedTuple):
    dice: list[Die]
    successes: int
    acted: dict[Spend, int]
    """For each spend, the number of dice that it acted on. With none it costs nothing."""
    available: list[Spend]


def roll_pool(pool: Pool, after: Sequence[Spend], dice: Dice, stream: str) -> Roll:
    table = _Table(pool, dice, stream)
    acted = {spend: table.spend(spend) for spend in after}
    shown = [_die(*die.shown) for die in table.dice]
    successes = max(sum([die.worth for die in shown]), 0)
    available = [spend for spend in _SPENDS if spend not in acted and table.targets(spend)]
    return Roll(shown, successes, acted, available)


_SPENDS = tuple(Spend)


class _Thrown:
    """A die, with what the spends need to know about it."""

    __slots__ = (
        "astrology",
        "face",
        "opens",
        "parent",
        "replaces",
        "slot",
        "source",
        "standing",
        "success_from",
    )

    def __init__(
        self,
        source: DieSource,
        success_from: int,
        opens: bool,
        astrology: bool = False,
        slot: bool = True,
        parent: int | None = None,
        replaces: int | None = None,
    ) -> None:
        self.source, self.success_from, self.opens = source, success_from, opens
        self.astrology = astrology  # An Astrology die or one that it added: out of artha's reach.
        self.slot = slot  # A die of the first throw, or what has replaced one.
        self.parent, self.replaces = parent, replaces
        self.face, self.standing = 0, True

    @property
    def shown(self) -> tuple[int, bool, DieSource, int | None, int | None, bool]:
        success = self.face >= self.success_from
        return self.face, success, self.source, self.parent, self.replaces, self.standing

    def added(self, source: DieSource, index: int) -> "_Thrown":
        opens = source is not DieSource.ASTROLOGY_RISK
        return _Thrown(source, self.success_from, opens, self.astrology, False, parent=index)


class _Table:
    def __init__(self, pool: Pool, source: Dice, stream: str) -> None:
        self.dice: list[_Thrown] = []
        self._open_ended, self._source, self._stream = pool.open_ended, source, stream
        first_throw = []
        for size, reason, success_from in pool.handfuls:
            astrology = reason is DieSource.ASTROLOGY
            for _ in range(size):
                opens = astrology or pool.open_ended
                first_throw.append(_Thrown(reason, success_from, opens, astrology))
        self._throw(first_throw, stream)

    def targets(self, spend: Spend) -> list[int]:
        """The indexes of the dice that a spend would act on."""
        live = [(i, die) for i, die in enumerate(self.dice) if die.standing and not die.astrology]
        if spend is not Spend.LUCK:
            return [i for i, die in live if die.slot and die.face < die.success_from]
        if self._open_ended:
            return [i for i, die in live if die.face < die.success_from][:1]
        return [i for i, die in live if die.face == SIDES]

    def spend(self, spend: Spend) -> int:
        source, wave = DieSource(spend.value), []
        for index in self.targets(spend):
            die = self.dice[index]
            if spend is Spend.LUCK and not self._open_ended:
                wave.append(die.added(source, index))
            else:
                die.standing = False
                opens = self._open_ended and spend is not Spend.LUCK
                wave.append(_Thrown(source, die.success_from, opens, slot=die.slot, replaces=index))
        self._throw(wave, f"{self._stream}.{spend}")
        return len(wave)

    def _throw(self, wave: list[_Thrown], stream: str) -> None:
        # Wave by wave is the same order as a queue, and lets `need` ask for a handful at once.
        while wave:
            earned = []
            for die, face in zip(wave, self._source.roll(stream, len(wave)), strict=True):
                die.face = face
                if face == SIDES and die.opens:
                    earned.append(die.added(DieSource.OPEN_ENDED, len(self.dice)))
                elif face == 1 and die.source is DieSource.ASTROLOGY:
                    earned.append(die.added(DieSource.ASTROLOGY_RISK, len(self.dice)))
                self.dice.append(die)
            wave = earned


@lru_cache(maxsize=2048)
def _die(
    face: int,
    success: bool,
    source: DieSource,
    parent: int | None,
    replaces: int | None,
    standing: bool,
) -> Die:
    """Dice are immutable and mostly alike, so rolls share them."""
    worth = success - 1 if source is DieSource.ASTROLOGY_RISK else int(success)
    return Die(
        face=face,
        success=success,
        source=source,
        parent=parent,
        replaces=replaces,
        standing=standing,
        worth=worth,
    )
