"""The little tool's character burner."""

from tests.conformance.little_tool.dice import only_known, read

SHADES = "BGW"
STATS = ("will", "perception", "agility", "speed", "power", "forte")
WOUNDS = ("superficial", "light", "midi", "severe", "traumatic", "mortal")
_TRAITS = {"Quickened Pulse", "Tough", "Gifted", "Faithful"}


def average(book, ratings, round_up=False):
    ranks = [SHADES.index(read(rating)[0]) for rating in ratings]
    total = sum(read(rating)[1] for rating in ratings)
    total += sum(book.lighter_adds.get(rank - min(ranks), 0) for rank in ranks)
    total += len(ratings) - 1 if round_up else 0
    return SHADES[book.average_shade(ranks)], total // len(ratings)


def aptitude(book, shade, exponent):
    return max(book.aptitude_from - exponent - book.light_aptitude.get(shade, 0), 0)


def on_grayscale(step):
    shade, exponent = divmod(min(step, 48) - 1, 16)
    return f"{SHADES[shade]}{exponent + 1}"


def derive(book, _, stock="man", traits=(), background=(), resource_points=None, **stats):
    only_known({*stats, *traits} - {*STATS, *_TRAITS} or stock not in book.stride)
    points = resource_points or {}
    traits = {*traits, "Tough"} if stock in book.tough_stocks else {*traits}
    answers = {stock, *background, *(["gifted"] if traits & {"Gifted", "Faithful"} else [])}
    rounded_up = book.rounded_up | {book.rounding_traits.get(trait) for trait in traits}

    def mean(name, of):
        return average(book, [stats[stat] for stat in of], name in rounded_up)

    shade, health = mean("health", book.health_of)
    health += sum(book.health_answers.get(answer, 0) for answer in answers)
    wound_shade, mortal = mean("mortal_wound", ("power", "forte"))
    mortal += book.mortal_wound_adds + 16 * SHADES.index(wound_shade)
    will_shade, will = read(stats["will"])
    circles = max((will + book.circles_rounds_up) // 2, 1)
    circles += points.get("property", 0) + points.get("relationships", 0) >= book.circles_bonus_from
    wealth = sum(points.get(sort, 0) for sort in book.resources_from)
    hesitation = book.hesitation_from - will - book.light_hesitation.get(will_shade, 0)
    return {
        "reflexes": "{}{}".format(*mean("reflexes", book.reflexes_of)),
        "health": f"{shade}{max(health, 1)}",
        "mortal_wound": on_grayscale(mortal),
        "ptgs": _tolerances(book, read(stats["forte"])[1], wound_shade, mortal),
        "steel": f"B{max(_steel(book, stats, answers), 1)}",
        "circles": f"B{circles}",
        "resources": f"B{min(wealth // book.points_to_a_die, 20)}",
        "hesitation": max(hesitation, 0),
        "aptitudes": {stat: aptitude(book, *read(stats[stat])) for stat in STATS},
        "stride": book.stride[stock],
    }


def npc(book, faces, grade=None, build=None, marked=(), **facts):
    only_known(build and not marked)
    stats = dict.fromkeys(STATS, "B4") | dict.fromkeys(
        marked, "B5" if build == "talented" else "B3"
    )
    return derive(book, faces, **stats, **facts)


def _steel(book, stats, answers):
    steel = book.steel_starts + sum(book.steel_answers.get(answer, 0) for answer in answers)
    steel += sum(read(stats[stat])[1] >= least for stat, least in book.steel_stats)
    if "severely_wounded" in answers:
        steel += 1 if "soldier" in answers and book.wound_hardens_soldier else -1
    if answers & {"beaten", "tortured_and_enslaved"}:
        will = read(stats["will"])[1]
        steel += (will >= 5) - (will <= 3)
    return steel


def _tolerances(book, forte, shade, mortal):
    if shade != "B" and book.gray_has_own_scale:
        lift = 16 if shade == "W" else 0
        steps = [forte + lift, 2 * forte + lift, mortal - 4, mortal - 2, mortal - 1]
    else:
        steps, gap = [forte // 2 + book.superficial_adds], (forte + book.gap_rounds_up) // 2
        for worse in (3, 2, 1, 0):
            steps.append(min(steps[-1] + gap, mortal - worse - book.room_under_mortal))
    return dict(zip(WOUNDS, map(on_grayscale, [*steps, mortal]), strict=True))


OPERATIONS = {"characters/derive": derive, "characters/npc": npc}
