"""The Duel of Wits between skilled speakers, worked out apart from the product's code."""

ACTIONS = "avoid", "dismiss", "feint", "incite", "obfuscate", "point", "rebuttal", "hesitate"
# N: Ob 1, the whole net. M: versus, the margin. W: versus, the whole net. D: only opposes.
# DA, DW: a split pool. IW, IV: Incite against Will, or versus. O, O1: Obfuscate versus, or alone.
_MATRIX = """
    -   -   -   D   D   D   -   -
    N   N   N   N   W   N   M   N
    -   -   M   M   M   -   N   N
    IV  IW  IV  IW  IV  IW  IW  IW
    O   O   O   O   O   O   O   O1
    M   N   N   N   M   N   M   N
    -   DA  -   -   DW  DA  -   -
    -   -   -   -   -   -   -   -
"""
CELLS = {
    (row, column): code
    for row, line in zip(ACTIONS, _MATRIX.strip().splitlines(), strict=True)
    for column, code in zip(ACTIONS, line.split(), strict=True)
}
VERSUS = "M", "W", "D", "DA", "DW", "IV", "O"


def pools(action, other):
    """How many pools the action throws."""
    return {"-": 0, "DA": 2, "DW": 2}.get(CELLS[action, other], 1)


def done_to_the_other(action, other, own, theirs, will):
    """`own` and `theirs` are the nets of each side's pools, with a defense before its attack."""
    code = CELLS[action, other]
    net = own[0] if own else 0
    lead = net - theirs[0] if code in VERSUS else None
    done = {"damage": 0, "steel": False, "next_dice": 0, "next_obstacle": 0, "waiting_dice": 0}
    if code == "N" or (code == "W" and lead > 0):
        done["damage"] = net
    elif code == "M":
        done["damage"] = max(lead, 0)
    elif code == "DA" or (code == "DW" and lead > 0):
        done["damage"] = own[1]
    elif code == "IW":
        done |= {"steel": net >= will, "waiting_dice": max(will - net, 0)}
    elif code == "IV":
        done |= {"steel": lead > 0, "waiting_dice": max(-lead, 0)}
    elif code in ("O", "O1"):
        lead = net - 1 if code == "O1" else lead
        done |= {"next_obstacle": int(lead > 0), "next_dice": int(lead < 0)}
    return done


def compromise(left, start):
    if left == start:
        return "none"
    if left <= max(1, start // 4):
        return "major"
    return "middling" if start - left >= start / 2 else "minor"
