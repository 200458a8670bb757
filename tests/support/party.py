"""Short sheets for tests, and ways to look into those that come back."""

STATS = "Will", "Perception", "Agility", "Speed", "Power", "Forte"
SWORD = {"name": "Old sword", "weapon": "arming_sword", "skill": "Sword"}


def sheet(id, abilities=None, **rest):
    """A character with stats of B4. Each further ability is a rating, or its entry's fields."""
    entries = [
        {"name": name, **(given if isinstance(given, dict) else {"ability": given})}
        for name, given in {**dict.fromkeys(STATS, "B4"), **(abilities or {})}.items()
    ]
    return {"id": id, "name": id.title(), "abilities": entries, **rest}


def ability(sheet, name):
    return next(each for each in sheet["abilities"] if each["name"] == name)


def hits(successes, dice):
    """Faces for a black or gray pool, with no 1 or 6 to set anything off."""
    return [4] * successes + [2] * (dice - successes)


def cited(result):
    return {step["rule"] for step in result["working"]}
