import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwheel.base.errors import Unreadable
from emberwheel.base.validation import validate
from emberwheel.importers.shorthand import parse_shorthand
from emberwheel.operations.registry import OPERATIONS

quick = settings(derandomize=True, deadline=None, max_examples=200, database=None)
B4 = {"ability": "B4"}
EVERYTHING = "g5! ob3 bl ad1 ds2 bn3 di fk7 he5"


@pytest.mark.parametrize(
    ("text", "operation", "request_"),
    [
        ("b4", "rolls", {"pool": "B4"}),
        ("4", "rolls", {"pool": "B4"}),
        ("W100!", "rolls", {"pool": "W100", "open_ended": True}),
        ("b4 #", "rolls", {"pool": "B4"}),
        ("b4# Орк vs #2 ", "rolls", {"pool": "B4", "label": "Орк vs #2"}),
        ("\tOB\u00a0 100\r\nb4", "tests", {**B4, "obstacle": 100}),
        ("b4 ad0", "tests/graduated", {**B4, "advantage": 0}),
        (
            "fk2 b4 as7 fk2 he1 he10",
            "tests/graduated",
            {
                **B4,
                "forks": [
                    {"ability": "B2"},
                    {"ability": "B7", "astrology": True},
                    {"ability": "B2"},
                ],
                "helpers": [{"ability": "B1"}, {"ability": "B10"}],
            },
        ),
        (
            EVERYTHING,
            "tests",
            {
                "ability": "G5",
                "open_ended": True,
                "obstacle": 3,
                "beginners_luck": True,
                "advantage": 1,
                "disadvantage": 2,
                "boon": 3,
                "divine_inspiration": True,
                "forks": [{"ability": "B7"}],
                "helpers": [{"ability": "B5"}],
            },
        ),
        (
            "b4 ad1 VS ad2 g10 # Duel",
            "tests/versus",
            {
                "actor": {**B4, "advantage": 1},
                "opponent": {"ability": "G10", "advantage": 2},
                "label": "Duel",
            },
        ),
    ],
)
def test_shorthand_stands_for_a_request(text, operation, request_):
    assert parse_shorthand(text) == (operation, request_)
    validate(OPERATIONS[operation].request, request_)


@pytest.mark.parametrize(
    ("before", "word", "after", "cause"),
    [
        ("b4 ob3 ", "zz9", "", "not shorthand"),
        ("", "b4ob3", "", "not shorthand"),
        ("", "b\u0664", "", "not shorthand"),
        ("b4 ", "ob-1", "", "not shorthand"),
        ("b4 ", "ob", " ad1", "from 1 to 100"),
        ("b4 ", "ob 101", "", "from 1 to 100"),
        ("b4 ", "ob0", "", "from 1 to 100"),
        ("", "b0", "", "from 1 to 100"),
        ("", "b101", "", "from 1 to 100"),
        ("ob3 ", "b11", "", "stops at 10"),
        ("b4 ", "ad21", "", "from 0 to 20"),
        ("b4 ", "ds21", "", "from 0 to 20"),
        ("b4 ", "bn4", "", "from 0 to 3"),
        ("b4 ", "fk11", "", "from 1 to 10"),
        ("b4 ", "he0", "", "from 1 to 10"),
        ("b4 ", "bl2", "", "takes no number"),
        ("b4 ", "ob3!", "", "open-ended"),
        ("b4 ", "!", "", "open-ended"),
        ("b4 ", "G5", "", "again, after 'b4'"),
        ("ob3 b4 ", "ob3", "", "again"),
        ("b4 di ", "DI", "", "again"),
        ("b4 as2 ", "as3", "", "again"),
        ("b4 " + "fk2 " * 20, "as3", "", "20 forks"),
        ("b4 " + "he2 " * 20, "he3", "", "20 helpers"),
        (" ", "ob3", " bl", "no rating"),
        ("b4 vs ", "ad1", "", "no rating"),
        ("b4 ", "vs", "", "each side"),
        ("", "vs", " b4", "each side"),
        ("b4 vs b3 ", "vs", " b2", "third side"),
        ("b4 vs b3 ", "ob 2", "", "has none"),
        ("b4 ", "# " + "x" * 201, "", "200 characters"),
        ("", "b" + "9" * 5000, "", "from 1 to 100"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_points_at_the_word(before, word, after, cause):
    with pytest.raises(Unreadable) as caught:
        parse_shorthand(before + word + after)
    problem = caught.value.problem()
    assert (problem["position"], problem["errors"][0]["pointer"]) == (len(before), "/text")
    assert problem["detail"].startswith(f"'{word[:60]}")
    assert cause in problem["detail"]


@pytest.mark.parametrize("text", ["", "  ", "# only a label"])
def test_nothing_to_roll_is_refused(text):
    with pytest.raises(Unreadable, match="nothing to roll"):
        parse_shorthand(text)


@quick
@given(st.permutations(EVERYTHING.split()), st.sampled_from([str.lower, str.upper, str.title]))
def test_order_and_case_do_not_matter(words, case):
    assert parse_shorthand(case("  ".join(words))) == parse_shorthand(EVERYTHING)


NUMBERED = st.builds(
    "{}{}".format,
    st.sampled_from(["b", "g", "w", "ob", "ob ", "ad", "ds", "fk", "he", "as", "bn"]),
    st.integers(0, 4) | st.sampled_from([10, 11, 20, 21, 100, 101]),
)
WORDS = NUMBERED | st.sampled_from(["b4", "g3!", "bl", "di", "vs", "#"]) | st.text(max_size=3)


@quick
@given(st.lists(WORDS, max_size=5).map(" ".join))
def test_any_text_gives_a_valid_request_or_points_at_a_word(text):
    try:
        operation, request = parse_shorthand(text)
    except Unreadable as refusal:
        position = refusal.members["position"]
        assert position == 0 or (text[position - 1].isspace() and not text[position].isspace())
    else:
        validate(OPERATIONS[operation].request, request)
