"""Ways to get each rule wrong, and the operations through which each must be caught."""

from typing import NamedTuple

from tests.conformance.little_tool.book import RIGHT, SKILLS, STATS


class Mistake(NamedTuple):
    rule: str
    operations: tuple[str, ...]
    changes: dict


def wrong(rule, operations, **changes):
    """A dict changes some members of the book's entry."""
    for name, value in changes.items():
        if isinstance(value, dict):
            changes[name] = {k: v for k, v in (RIGHT[name] | value).items() if v is not None}
    return Mistake(rule, operations, changes)


ROLLS = ("rolls",)
STANDARD = ("tests", "tests/preview")
GRADUATED, VERSUS = ("tests/graduated",), ("tests/versus",)
TIME, LOG, OPEN = ("tests/time",), ("advancement/log",), ("skills/open",)
ROLLED = ("tests", *GRADUATED, *VERSUS)
TESTS = STANDARD + GRADUATED + VERSUS
# In a versus test, what a penalty does and how a test is rated are rulings.
PENALIZED = STANDARD + GRADUATED
CAST, TAX, RECOVER = ("spells/cast",), ("spells/tax",), ("spells/recover",)
CASTINGS = (*CAST, "spells/preview")
TAXES = CAST + TAX
# Any pool that is built, and any that is also thrown.
BUILT = TESTS + CASTINGS + TAX + RECOVER
THROWN = ROLLED + CAST + TAX + RECOVER
DERIVE = ("characters/derive",)
BURNERS = (*DERIVE, "characters/npc")

_DICE = [
    wrong("dice.pool", BUILT + ROLLS, dice_over_exponent=1),
    wrong("dice.pool", BUILT + ROLLS, dice_over_exponent=-1),
    wrong("dice.successes", THROWN + ROLLS, succeeds_from={"B": 5}),
    wrong("dice.successes", THROWN + ROLLS, succeeds_from={"B": 3}),
    wrong("dice.successes", THROWN + ROLLS, succeeds_from={"G": 4}),
    wrong("dice.successes", THROWN + ROLLS, succeeds_from={"G": 2}),
    wrong("dice.successes", THROWN + ROLLS, succeeds_from={"W": 3}),
    wrong("dice.shade", THROWN, added_dice_are_black=True),
    wrong("dice.balance", ROLLED, balance_keeps_shade=False),
    wrong("dice.balance", TESTS, balance_is_rolled=False),
    wrong("dice.open_ended", ROLLED + CAST + ROLLS, added_dice_open=False),
    wrong("dice.open_ended", ROLLED + CAST + ROLLS, opens_from=7),
    wrong("dice.open_ended", TESTS, open_ended={"magical_skill", "steel"}),
    wrong("dice.open_ended", TESTS, open_ended={"magical_skill", "faith"}),
    wrong("dice.open_ended", TESTS, open_ended=RIGHT["open_ended"] | {"perception"}),
    wrong("dice.astrology", ROLLED, astrology_opens=False),
    wrong("dice.astrology", ROLLED + CAST, astrology_risks=False),
    wrong("dice.die_of_fate", ("rolls/die-of-fate",), fate_says_yes=6),
]
_ARTHA = [
    wrong("artha.boon", BUILT, boon_dice=2),
    wrong("artha.boon", BUILT, boon_dice=0),
    wrong("artha.divine_inspiration", BUILT, inspiration_times=1),
    wrong("artha.divine_inspiration", TESTS + CASTINGS + TAX, inspiration_after_wounds=True),
    wrong("artha.luck", THROWN + ROLLS, luck_sixes=1),
    wrong("artha.luck", THROWN + ROLLS, luck_sixes=0),
    wrong("artha.luck", THROWN + ROLLS, luck_dice_open=False),
    wrong("artha.luck_open_ended", ROLLED + CAST + ROLLS, luck_rerolls=99),
    wrong("artha.luck_open_ended", ROLLED + CAST + ROLLS, luck_rerolls=0),
    wrong("artha.luck_open_ended", ROLLED + CAST + ROLLS, luck_reroll_opens=True),
    wrong("artha.saving_grace", THROWN + ROLLS, rerolls={"saving_grace": 1}),
    wrong("artha.saving_grace", THROWN + ROLLS, rerolls={"saving_grace": 0}),
    wrong("artha.saving_grace", ROLLED + CAST + ROLLS, grace_takes_added_dice=True),
    wrong("artha.call_on", THROWN + ROLLS, rerolls={"call_on": 0}),
    wrong("artha.call_on", THROWN + ROLLS, call_on_costs=1),
    wrong("artha.once", BUILT + ROLLS, spends_repeat=True),
    wrong("artha.idle", THROWN + ROLLS, idle_spends_cost=True),
    wrong("artha.not_counted", BUILT, artha_counts=True),
    wrong("artha.aristeia", ROLLED + TAXES, aristeia_shade="B"),
]
_TESTS = [
    wrong("test.obstacle", ("tests", *CAST), must_exceed_by=1),
    wrong("test.obstacle", STANDARD, least_obstacle=0),
    wrong("test.exponent", TESTS, top_exponent=11),
    wrong("test.advantage", BUILT, advantage_dice=0),
    wrong("test.advantage", PENALIZED + CASTINGS + TAX + RECOVER, disadvantage_obstacle=0),
    wrong("test.tax", TESTS, tax_dice=0),
    wrong("test.no_dice", TESTS + CASTINGS, least_ability=-9),
    wrong("test.help", BUILT, help={5: None, 4: 2}),
    wrong("test.help", BUILT, help={5: None, 6: 2}),
    wrong("test.help", BUILT, help={1: 0, 5: 0}),
    wrong("test.fork", TESTS + CASTINGS, fork={7: None, 6: 2}),
    wrong("test.fork", TESTS + CASTINGS, fork={7: None, 8: 2}),
    wrong("test.fork", TESTS + CASTINGS, fork={1: 0, 7: 0}),
    wrong("test.wounded_aid", TESTS + CASTINGS + TAX, aid_after_wounds={"fork"}),
    wrong("test.wounded_aid", TESTS + CASTINGS, aid_after_wounds={"help"}),
    wrong("test.who_helps", TESTS + CASTINGS, helps=dict.fromkeys(SKILLS, SKILLS | STATS)),
    wrong("test.who_helps", TESTS + TAX, helps=dict.fromkeys(STATS, STATS)),
    wrong("test.who_helps", TESTS, helps={"circles": {"circles", "skill"}}),
    wrong("test.who_helps_attributes", TESTS + RECOVER, helps_attributes=set()),
    wrong("test.who_forks", TESTS, takes_forks=SKILLS | STATS),
    wrong("test.what_forks", TESTS + CASTINGS, gives_forks=SKILLS | STATS),
    wrong("test.carefully", TESTS, careful_dice=0),
    wrong("test.carefully", TIME, careful_percent=100),
    wrong("work.quickly", TIME, quick_percent=5),
    wrong("work.patiently", TIME, quality_each=0),
    wrong("test.linked", TESTS, linked_dice={"met": 1}),
    wrong("test.linked", TESTS, linked_dice={"exceeded": 0}),
    wrong("test.linked", PENALIZED, linked_obstacle={"failed": 0}),
    wrong("test.beginners_luck", STANDARD, unskilled_times=1),
    wrong("test.no_tools", STANDARD, toolless_times=1),
    wrong("test.base_doubles", STANDARD, penalties_double=True),
    wrong("test.graduated", GRADUATED, graduated_penalty=0),
    wrong("test.graduated", GRADUATED, graduated_is="difficult"),
    wrong(
        "wound.penalty", TESTS + CASTINGS + TAX, wound_dice=dict.fromkeys(RIGHT["wound_dice"], 0)
    ),
    wrong("wound.penalty", TESTS + CASTINGS + TAX, wound_dice={"midi": 1}),
    wrong("wound.penalty", TESTS + CASTINGS + TAX, wounds_sum=max),
    wrong("wound.superficial", TESTS + CASTINGS + TAX, superficials_to_a_die=2),
    wrong("wound.superficial", TESTS + CASTINGS + TAX, superficial_obstacle=0),
    wrong("wound.spared", TESTS, spared=RIGHT["spared"] - {"resources"}),
    wrong("wound.spared", TESTS, spared={"attribute"}),
    wrong("wound.spared_attributes", TESTS, spared=RIGHT["spared"] - {"attribute"}),
    wrong("wound.mortal", TESTS + CASTINGS + TAX, mortal_forbids=False),
    wrong("versus.net", VERSUS, net_penalty=0),
    wrong("versus.tie", VERSUS, tie_breakers=("call_on",)),
    wrong("versus.tie", VERSUS, tie_breakers=("defender",)),
    wrong("versus.tie", VERSUS, tie_breakers=("call_on", "defender")),
    wrong("versus.unskilled", VERSUS, unskilled_if={"beginners_luck"}),
    wrong("versus.unskilled", VERSUS, unskilled_if={"stat"}),
    wrong("versus.double", VERSUS, double_wins=True),
    wrong("versus.obstacle", VERSUS, versus_obstacle_over=1),
]
_ADVANCEMENT = [
    wrong("advancement.difficulty", STANDARD + CASTINGS + TAX + RECOVER, challenging_over=0),
    wrong("advancement.difficulty", STANDARD + CASTINGS + TAX + RECOVER, challenging_over=9),
    wrong("advancement.difficulty", STANDARD + CASTINGS + TAX + RECOVER, routine_under={4: 1}),
    wrong("advancement.difficulty", STANDARD, routine_under={7: 2}),
    wrong("advancement.counted_obstacle", STANDARD, counts_doubling={"no_tools", "beginners_luck"}),
    wrong("advancement.counted_obstacle", STANDARD, counts_doubling=set()),
    wrong("advancement.needed", ("tests", *LOG), low_skills_need=all),
    wrong("advancement.needed", STANDARD + GRADUATED + LOG, ignores_routine=set()),
    wrong("advancement.needed", ("tests", *LOG), needed={"difficult": (2, 2, 3, 3, 4, 4, 5, 5, 6)}),
    wrong("advancement.attributes", STANDARD + GRADUATED + LOG, ignores_routine=STATS | {"steel"}),
    wrong("advancement.passed_only", ("tests", *LOG), logs_only_passes=set()),
    wrong("advancement.passed_only", ("tests", *LOG), logs_only_passes={"perception", "resources"}),
    wrong("advancement.either", ("tests", *LOG), either_prefers_routine=False),
    wrong("advancement.beginners_luck", STANDARD + GRADUATED, toward_new_skill=set()),
    wrong("advancement.beginners_luck", STANDARD, toward_new_skill={"routine", "difficult"}),
    wrong("advancement.open_skill", ("tests", *OPEN), opening_rounds_up=True),
    wrong("advancement.helper", STANDARD + CASTINGS + TAX + RECOVER, helper_rated_by="pool"),
    wrong("advancement.helper", STANDARD, helper_rated_by="whole"),
]
_CHARACTERS = [
    wrong("character.mixed_shades", DERIVE + OPEN, lighter_adds={1: 0}),
    wrong("character.mixed_shades", DERIVE + OPEN, average_shade=max),
    wrong("character.white_beside_black", DERIVE + OPEN, lighter_adds={2: 4}),
    wrong("character.white_beside_black", DERIVE + OPEN, lighter_adds={2: 2}),
    wrong("character.reflexes", BURNERS, rounded_up={"reflexes"}),
    wrong("character.reflexes", BURNERS, reflexes_of=("agility", "speed")),
    wrong("character.quickened_pulse", BURNERS, rounding_traits={"Quickened Pulse": None}),
    wrong("character.mortal_wound", BURNERS, mortal_wound_adds=5),
    wrong("character.mortal_wound", BURNERS, rounded_up={"mortal_wound"}),
    wrong("character.tough", BURNERS, rounding_traits={"Tough": None}),
    wrong("character.tough", BURNERS, tough_stocks={"dwarf"}),
    wrong("character.health", BURNERS, rounded_up={"health"}),
    wrong("character.health", BURNERS, health_of=("power", "forte")),
    wrong("character.health_background", BURNERS, health_answers={"elf": 0}),
    wrong("character.health_background", BURNERS, health_answers={"frail": 0}),
    wrong("character.steel", BURNERS, steel_starts=2),
    wrong("character.steel_background", BURNERS, wound_hardens_soldier=False),
    wrong("character.steel_background", BURNERS, steel_answers={"sheltered": 1}),
    wrong("character.steel_stats", BURNERS, steel_stats=()),
    wrong("character.steel_stats", DERIVE, steel_stats=RIGHT["steel_stats"][:-1]),
    wrong("character.hesitation", BURNERS, hesitation_from=9),
    wrong("character.aptitude", BURNERS + OPEN, aptitude_from=9),
    wrong("character.light_stats", DERIVE, light_hesitation={"G": 1, "W": 2}),
    wrong("character.light_stats", DERIVE + OPEN, light_aptitude={"G": 0, "W": 0}),
    wrong("character.circles", BURNERS, circles_rounds_up=True),
    wrong("character.circles", DERIVE, circles_bonus_from=50),
    wrong("character.resources", DERIVE, points_to_a_die=10),
    wrong("character.resources", DERIVE, resources_from=("property",)),
    wrong("character.stride", BURNERS, stride={"dwarf": 7}),
    wrong("ptgs.superficial", BURNERS, superficial_adds=2),
    wrong("ptgs.spacing", BURNERS, gap_rounds_up=False),
    wrong("ptgs.spacing", BURNERS, room_under_mortal=2),
    wrong("ptgs.gray", DERIVE, gray_has_own_scale=False),
]
_SPELLS = [
    wrong("spell.casting", CASTINGS, sorcery_is="skill"),
    wrong("spell.carefully", CASTINGS, care_dice=0),
    wrong("spell.carefully", CASTINGS, care_times=lambda dice: 2**dice),
    wrong("spell.carefully", CASTINGS, care_times=lambda dice: 1 + dice),
    wrong("spell.carefully", CASTINGS, care_limits=("obstacle",)),
    wrong("spell.carefully", CASTINGS, care_limits=("sorcery",)),
    wrong("spell.care_limit", CASTINGS, care_limit_after_wounds=True),
    wrong("spell.hastily", CASTINGS, haste_obstacle=0),
    wrong("spell.hastily", CASTINGS + TAX, haste_free_of_tax=0),
    wrong("spell.hastily", CASTINGS, haste_rounds_up=True),
    wrong("spell.haste_first", CASTINGS, haste_first=False),
    wrong("spell.patiently", CASTINGS, patience_leaves_casting=0),
    wrong("spell.patiently", CASTINGS + TAX, patience_joins_tax=0),
    wrong("spell.one_die_stays", CASTINGS, dice_that_stay=-9),
    wrong("spell.tax", TAXES, tax_lost=lambda short: min(short, 1)),
    wrong("spell.tax", TAXES, tax_lost=lambda short: short and short + 1),
    wrong("spell.tax", CASTINGS + TAX, earlier_tax_counts=False),
    wrong("spell.unconscious", CASTINGS + TAX, unconscious_with=-1),
    wrong("spell.unconscious", TAXES, wounds_fell=False),
    wrong("spell.overtax", TAXES, overtax=lambda beyond, obstacle: obstacle),
    wrong("spell.overtax", TAXES, overtax=lambda beyond, obstacle: beyond),
    wrong("spell.mishap", CAST, mishaps={1: "garbled_transmission", 2: "unwanted_summoning"}),
    wrong("spell.mishap", CAST, mishaps={6: "garbled_transmission"}),
    wrong("spell.summoning", CAST, summoning_shift=1),
    wrong("spell.garbled", CAST, clockwise_parity=1),
    wrong("spell.wheel", (*CAST, "spells/garble"), ring_turns=2),
    wrong("spell.sickness", RECOVER, sickness_hours=(4, 2, 2, 1)),
]
MISTAKES = _DICE + _ARTHA + _TESTS + _ADVANCEMENT + _CHARACTERS + _SPELLS
