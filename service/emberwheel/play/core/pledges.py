"""Holds the spends that a request names against each purse, before any die falls."""

from collections import Counter
from collections.abc import Sequence

from emberwheel.dice.pool import Spend
from emberwheel.rules.artha.purse import PURSE, told
from emberwheel.rules.artha.spends import NO_ARTHA, Artha, check_spends, cost
from emberwheel.rules.testing.attempt import Edge
from emberwheel.sheets.reading import name_of
from emberwheel.sheets.sheet import Facts
from emberwheel.tables.rulebook import Rule

CALL_ON_ONCE = Rule("artha.call_on_once")


def price_of(spend: Spend) -> Artha:
    return NO_ARTHA if spend is Spend.CALL_ON else cost(spend)


class Pledges:
    """Every spend is counted as if it will find a die to act on."""

    def __init__(self) -> None:
        self._artha: dict[str, Artha] = {}
        self._call_ons: Counter[str] = Counter()

    def add_edge(self, facts: Facts, edge: Edge, at: str) -> None:
        if edge.boon:
            self.add(facts, cost("boon", edge.boon), f"{at}/boon")
        if edge.divine_inspiration:
            self.add(facts, cost("divine_inspiration"), f"{at}/divine_inspiration")
        self.add_spends(facts, edge.after, f"{at}/after")

    def add_spends(self, facts: Facts, after: Sequence[Spend], pointer: str) -> None:
        check_spends(after, pointer)
        for spend in after:
            self.add(facts, price_of(spend), pointer)
        if Spend.CALL_ON in after:
            if not self.has_call_on(facts):
                detail = f"{name_of(facts)} has no unused call-on trait for this: drop call_on."
                raise CALL_ON_ONCE.refusal(detail, pointer)
            self._call_ons[facts.who] += 1

    def add(self, facts: Facts, price: Artha, pointer: str) -> None:
        total = self._artha.get(facts.who, NO_ARTHA) + price
        if not facts.artha.covers(total):
            detail = (
                f"This comes to {told(total)}, and {name_of(facts)} has {told(facts.artha)}: "
                "spend less."
            )
            raise PURSE.refusal(detail, pointer)
        self._artha[facts.who] = total

    def can_afford(self, facts: Facts, price: Artha) -> bool:
        return facts.artha.covers(self._artha.get(facts.who, NO_ARTHA) + price)

    def has_call_on(self, facts: Facts) -> bool:
        unused = [trait for trait in facts.traits if trait.call_on and not trait.used]
        return len(unused) > self._call_ons[facts.who]
