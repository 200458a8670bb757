"""One fighter's script for one volley: how many actions it holds, and whether they are allowed."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from emberwheel.base.errors import AgainstTheRules
from emberwheel.base.text import key_of, plural, quote
from emberwheel.conflicts.fight.abilities import ESCAPES_WITH
from emberwheel.conflicts.fight.asking import Order
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.moves import ABILITIES, Deed, Move, idle, lack_of_ability, move_for
from emberwheel.conflicts.fight.permitting import IN_HAND, Objection
from emberwheel.conflicts.fight.progress import interrupt, pass_action
from emberwheel.conflicts.fight.rows import FightAction
from emberwheel.conflicts.fight.spreading import room
from emberwheel.sheets.arms import weapon_named
from emberwheel.tables.rulebook import Rule

ACTIONS_DUE = Rule("fight.actions_due")
LOST_TO_WOUNDS = Rule("fight.lost_to_wounds")
LOST_DICE = Rule("fight.no_dice")


class Script:
    def __init__(self, bout: Bout, fighter: Combatant, orders: Sequence[Order] = ()) -> None:
        self.bout, self.fighter, self.orders = bout, fighter, orders
        played = fighter.stands.played
        self.due = fighter.stands.due if played else fighter.reflexes
        self.room = room(self.due, played)
        self.length = max(len(orders), self.room.least)

    @property
    def left(self) -> int:
        """The actions left in the exchange, after those that wounds have deleted."""
        return max(self.room.left - max(self.due - self.fighter.reflexes, 0), 0)

    @property
    def too_many(self) -> Objection:
        most = plural(self.room.most, "action")
        detail = f"With {self.due} in this exchange, {self.fighter.name} has {most} in this volley"
        return Objection(ACTIONS_DUE, detail)

    def move(self, place: int) -> Move:
        """Raises if one of the order's own choices cannot be honored."""
        fighter, order = self.fighter, self._order(place)
        if place >= self.length:
            return Move(fighter, None)
        if place >= self.room.most:
            return Move(fighter, order, replaced=self.too_many)
        if place >= self.left:
            lost = Objection(LOST_TO_WOUNDS, f"{fighter.name} has lost this action to a wound")
            return Move(fighter, order, replaced=lost if order else None)
        return move_for(self.bout, fighter, order, first=place == 0)

    def move_in_play(self, place: int) -> Move:
        """The script was rehearsed, so whatever stops an action now came of this volley."""
        try:
            return self.move(place)
        except AgainstTheRules as refusal:
            why = Objection(LOST_DICE, refusal.detail.partition(":")[0])
            return idle(self.fighter, self._order(place), why)

    def rehearse(self) -> Iterator[tuple[int, Move]]:
        """Each move as it would be if the foe did nothing. Changes the bout."""
        for place in range(self.length):
            yield place, (move := self.move(place))
            pass_action(self.bout, move)

    def close(self) -> None:
        # A short volley may only be a forfeit, but to let a whole one pass is to be Idle.
        if self.room.least and self.left and not self.orders:
            interrupt(self.fighter)
        played = min(self.length, self.room.most)
        self.fighter.set(due=self.due, played=(*self.fighter.stands.played, played))

    def _order(self, place: int) -> Order | None:
        if place >= len(self.orders):
            return None
        order, later = self.orders[place], self.orders[place + 1 : self.room.most]
        same = takewhile(lambda each: each.action is order.action, later)
        return order._replace(repeats=len([*same]))


def is_forbidden(move: Move, place: int) -> bool:
    """Whether the script breaks a rule here, rather than having lost the action."""
    why = move.replaced
    if why is None or (why.may_pass and place > 0):
        return False
    return move.played == FightAction.IDLE or why.rule is ACTIONS_DUE


def check_orders(bout: Bout, who: str, orders: Sequence[Order], sealed: bool) -> None:
    """Refuses, before any die falls, what the rules forbid. A seal excuses only the keys."""
    bout = bout.rehearsal()
    script = Script(bout, bout.fighter(who), orders)
    for place, move in script.rehearse():
        if move.deed:
            _check_choices(script.fighter, move.deed, place)
        elif move.replaced and is_forbidden(move, place) and not sealed:
            rule, at = move.replaced.rule, orders[place].at
            field = "ability" if rule is ABILITIES else "action"
            raise rule.refusal(f"{move.replaced.detail}: change the script.", f"{at}/{field}")


def _check_choices(fighter: Combatant, deed: Deed, place: int) -> None:
    asked, at = deed.asked, deed.order.at
    if asked.weapon and deed.action is not FightAction.DRAW:
        named = weapon_named(fighter.facts, asked.weapon, f"{at}/weapon")
        if named is not deed.weapon:
            detail = f"{quote(named.name)} is no melee weapon in hand: draw it, or name another."
            raise IN_HAND.refusal(detail, f"{at}/weapon")
    # An earlier action of the volley may bring a lock, and the Avoid is then an escape.
    escapes = map(key_of, ESCAPES_WITH) if deed.action is FightAction.AVOID and place else ()
    if asked.ability not in (None, deed.ability) and key_of(asked.ability) not in escapes:
        detail = lack_of_ability(fighter, deed.action, deed.weapon)
        raise ABILITIES.refusal(f"{detail}: change the ability.", f"{at}/ability")
