"""Block, Beat and Disarm."""

from emberwheel.conflicts.fight.asking import BeatSpend, BlockSpend
from emberwheel.conflicts.fight.bout import Claim
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.contest import Verdict
from emberwheel.conflicts.fight.effects.fallout import Fallout
from emberwheel.conflicts.fight.moves import Deed
from emberwheel.sheets.arms import BARE_FIST
from emberwheel.tables.rulebook import Rule

BLOCK_MARGIN = Rule("fight.block")
BLOCK_SPENDS = Rule("fight.block_spends")
BEAT = Rule("fight.beat")
DISARM = Rule("fight.disarm")


def block(fallout: Fallout, blocker: Combatant, deed: Deed, verdict: Verdict) -> None:
    foe, left = fallout.bout.foe_of(blocker), verdict.margin
    for spend in dict.fromkeys(deed.asked.block or BlockSpend):
        if (cost := BLOCK_MARGIN[f"{spend}_cost"]) > left:
            continue
        left -= cost
        if spend is BlockSpend.DICE:
            blocker.owe("block_dice", BLOCK_MARGIN["dice"])
            bought = f"+{BLOCK_MARGIN['dice']}D"
        elif spend is BlockSpend.OBSTACLE:
            foe.owe("next_action_obstacle", BLOCK_MARGIN["obstacle"])
            bought = f"+{BLOCK_MARGIN['obstacle']} Ob for {foe.name}"
        else:
            foe.set(stunned=True)
            bought = f"{foe.name}'s next action"
        fallout.tell(BLOCK_MARGIN, f"{blocker.name}'s Block buys {bought}")
    if left:
        fallout.cite(BLOCK_SPENDS, f"{left} of the margin buys nothing more")


def beat(fallout: Fallout, beater: Combatant, deed: Deed, _: Verdict) -> None:
    foe = fallout.bout.foe_of(beater)
    if not fallout.bout.holds(beater):
        fallout.claims.append(Claim(beater, BEAT))
    elif deed.asked.beat is BeatSpend.OBSTACLE:
        foe.owe("next_action_obstacle", BEAT["obstacle"])
        fallout.tell(BEAT, f"{beater.name}'s Beat gives {foe.name} +{BEAT['obstacle']} Ob")
    else:
        beater.owe("beat_dice", BEAT["dice"])
        fallout.tell(BEAT, f"{beater.name}'s Beat gives +{BEAT['dice']}D")


def disarm(fallout: Fallout, disarmer: Combatant, _: Deed, __: Verdict) -> None:
    foe = fallout.bout.foe_of(disarmer)
    fallout.tell(DISARM, f"{foe.name} is disarmed")
    foe.hold(BARE_FIST)
    fallout.claims.append(Claim(disarmer, DISARM))
