"""Files in which a few values are replaced at random."""

import json

from hypothesis import strategies as st

SCALARS = (
    st.sampled_from(
        [None, True, False, "", "G", "W", "npc", "skill", "mortal", "\ud800", "x" * 300]
    )
    | st.integers(-2, 22)
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
)
JUNK = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.just("exp"), SCALARS)


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@st.composite
def damaged(draw, *files):
    file = json.loads(json.dumps(draw(st.sampled_from(files))))
    for _ in range(draw(st.integers(1, 3))):
        spots = [*places(file)]
        parent, key = spots[draw(st.integers(0, len(spots) - 1))]
        parent[key] = draw(JUNK)
    return file
