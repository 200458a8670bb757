"""Gear that comes to harm, and gear that is put right."""

from emberwheel.base.errors import NotOnSheet
from emberwheel.base.fields import Flag, Key, Obstacle
from emberwheel.base.text import key_of, quote
from emberwheel.play.blows import Placing, set_dice
from emberwheel.play.core.asking import Part, PlayRequest, Roll, RollingRequest
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.rules.armor.repair import REPAIR, describe_repair, dice_regained, repair_obstacle
from emberwheel.rules.artha.spends import cost
from emberwheel.rules.testing.abilities import SKILLS
from emberwheel.rules.testing.attempt import Workmanship
from emberwheel.rules.weapons.breakage import BREAKAGE, harm
from emberwheel.sheets.arms import balance_dice_of, pieces_at, title_of
from emberwheel.sheets.gear import SheetArmor, SheetShield, SheetWeapon
from emberwheel.sheets.reading import name_of, require
from emberwheel.sheets.sheet import Facts


class PlayRepairRequest(Placing, Workmanship, Roll, RollingRequest):
    """`who` does the work, on the piece at `location`."""

    ability: Key
    """The craft: Sewing, Tanner, Mending, Blacksmith or Armorer. Another needs an `obstacle`."""
    owner: Key | None = None
    """The `id` of the sheet that has the piece. Defaults to `who`."""
    spare: Flag = False
    """Repairs the first damaged spare for that location, in place of the piece that is worn."""
    obstacle: Obstacle | None = None
    """In place of the screen's, or where it has none."""


class PlayRepairResult(PlayResult):
    passed: bool
    """Whether the repair succeeds."""
    dice_repaired: int
    """The dice that the piece regains."""
    dice_left: int
    """The dice that the piece now has."""


class PlayBreakWeaponRequest(PlayRequest):
    who: Key
    """The `id` of the owner's sheet."""
    weapon: Key
    """The name of a weapon on the sheet."""
    complication: Flag = False
    """Whether the player chose this as a Complication, and pays its persona point."""


class PlayBreakWeaponResult(PlayResult):
    broken: bool
    """Whether the weapon is past use."""
    balance_dice_lost: int
    """The balance dice that it loses in place of breaking."""


def _gather_repair(request: PlayRepairRequest, gathering: Gathering) -> None:
    if gathering.roll(request).ability(request.ability, "", request.roots).kind not in SKILLS:
        raise REPAIR.refusal("A repair takes a skill: name a craft.", "/ability")
    owner = gathering.person(request.owner or request.who, "/owner")
    owner.pick(_damaged(owner.sheet, request))


@moment(_gather_repair, Part.ACTION)
def play_repair(request: PlayRepairRequest, scene: Scene) -> PlayRepairResult:
    """Test a craft to restore the dice of one piece of armor, or of a shield."""
    owner = scene.person(request.owner or request.who)
    worn = _damaged(owner.facts, request)
    piece, lost = worn.piece(), _dice_lost(worn)
    turn = scene.begin(request)
    obstacle = request.obstacle or repair_obstacle(piece, key_of(turn.name), lost, "/ability")
    test = scene.test(turn, obstacle)
    repaired = dice_regained(test, lost)
    left = piece.full_dice - lost + repaired
    set_dice(owner, worn, left)
    is_listed = request.obstacle is None
    scene.working += describe_repair(piece, turn.name, lost, obstacle, is_listed, repaired)
    summary = f"{scene.rolls[0].summary}. {owner.name}'s {piece} regains {repaired}D of {lost}D"
    return PlayRepairResult.extending(
        scene.close(summary), passed=test.passed, dice_repaired=repaired, dice_left=left
    )


def _damaged(facts: Facts, request: PlayRepairRequest) -> SheetArmor | SheetShield:
    pieces = pieces_at(facts, request.location, request.side)
    meant = [each for each in pieces if each.worn is not request.spare]
    if not meant:
        sort = "spare" if request.spare else "piece worn"
        detail = (
            f"{name_of(facts)} has no {sort} for the {request.location}: name another location."
        )
        raise NotOnSheet(detail, "/location", suggestions=[])
    if (damaged := next(filter(_dice_lost, meant), None)) is None:
        raise REPAIR.refusal(f"{meant[0].piece()} is whole: name a damaged piece.", "/location")
    return damaged


def _dice_lost(worn: SheetArmor | SheetShield) -> int:
    piece = worn.piece()
    return piece.full_dice - piece.dice_now(worn.dice)


def _gather_breakage(request: PlayBreakWeaponRequest, gathering: Gathering) -> None:
    owner = gathering.person(request.who)
    owner.pick(_unbroken(owner.sheet, request.weapon))
    if request.complication:
        owner.take("artha")


@moment(_gather_breakage)
def play_break_weapon(request: PlayBreakWeaponRequest, scene: Scene) -> PlayBreakWeaponResult:
    """Harm a weapon on a sheet: it loses its balance dice, or else it breaks."""
    owner = scene.person(request.who)
    weapon = _unbroken(owner.facts, request.weapon)
    if request.complication:
        owner.pay(cost("complication"), "A Complication", pointer="/complication")
    harmed = harm(f"{owner.name}'s {title_of(weapon)}", balance_dice_of(weapon))
    change = {"broken": True} if harmed.broken else {"balance_dice": harmed.balance_dice}
    owner.replace("weapons", weapon, weapon.model_copy(update=change))
    scene.working += harmed.working
    return PlayBreakWeaponResult.extending(
        scene.close(harmed.summary),
        broken=harmed.broken,
        balance_dice_lost=harmed.balance_dice_lost,
    )


def _unbroken(facts: Facts, name: str) -> SheetWeapon:
    weapon = require(facts, facts.weapons, name, "weapon", "/weapon")
    if weapon.broken:
        raise BREAKAGE.refusal(f"{quote(weapon.name)} is broken already: name another.", "/weapon")
    return weapon
