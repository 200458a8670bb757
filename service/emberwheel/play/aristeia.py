"""Paying for an Aristeia, which the sheet then keeps until the scene ends."""

from emberwheel.base.errors import refusals_repointed
from emberwheel.base.fields import Key
from emberwheel.play.core.asking import PlayRequest
from emberwheel.play.core.choosing import check_alive
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.rules.artha.aristeia import AristeiaBenefit, AristeiaRequest, invoke_aristeia
from emberwheel.rules.testing.abilities import ARISTEIA_LIMITS, Kind
from emberwheel.sheets.reading import hindering_wounds, require
from emberwheel.tables.rulebook import Rule

LASTS = Rule("artha.aristeia_lasts")


class PlayAristeiaRequest(PlayRequest):
    who: Key
    """The `id` of the sheet that pays."""
    ability: Key
    """The name of the ability that it is for. Its cost counts toward that one's Epiphany."""
    benefit: AristeiaBenefit
    """Whether that ability turns gray, or every wound penalty is set aside."""


def _gather(request: PlayAristeiaRequest, gathering: Gathering) -> None:
    reader = gathering.person(request.who)
    sheet = reader.sheet
    check_alive(sheet, "/who")
    reader.pick(require(sheet, sheet.abilities, request.ability, "ability", "/ability"))
    reader.wounds()
    reader.take("artha")


@moment(_gather)
def play_aristeia(request: PlayAristeiaRequest, scene: Scene) -> PlayResult:
    """Pay for an Aristeia: gray dice or freedom from wounds, until `play/end-scene`."""
    hero = scene.person(request.who)
    entry, gray = hero.ability(request.ability), request.benefit is AristeiaBenefit.GRAY
    if entry.ability is None or (gray and entry.aristeia):
        detail = "This ability has no rating, or is gray by an Aristeia already: name another."
        raise ARISTEIA_LIMITS.refusal(detail, "/ability")
    asked = AristeiaRequest(
        ability=entry.ability,
        kind=entry.kind or Kind.SKILL,
        wounds=hindering_wounds(hero.facts),
        benefit=request.benefit,
    )
    with refusals_repointed(lambda at: "/who" if "wounds" in at else "/ability"):
        invoked = invoke_aristeia(asked)
    scene.working += [*invoked.working, LASTS.step("It lasts until the scene ends", "sheets")]
    hero.pay(invoked.spent, "Aristeia", entry.name, "/who")
    if gray:
        hero.change_ability(entry.name, aristeia=True)
    else:
        hero.update(relief=hero.facts.relief.model_copy(update={"aristeia": True}))
    return scene.close(f"{hero.name}: {invoked.summary}")
