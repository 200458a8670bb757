import pytest

from emberwheel.base.budget import Budget
from emberwheel.base.errors import AgainstTheRules, NotFound, TooMuchWork


def test_a_problem_leaves_out_what_does_not_apply():
    assert NotFound("Look elsewhere.").problem() == {
        "type": "/problems/not_found",
        "title": "Not found",
        "status": 404,
        "code": "not_found",
        "detail": "Look elsewhere.",
    }


def test_a_refusal_moves_into_an_outer_request():
    problem = AgainstTheRules("No.", "/forks", rule="test.fork").within("/actor").problem()
    assert (problem["code"], problem["rule"]) == ("against_the_rules", "test.fork")
    assert problem["errors"] == [{"pointer": "/actor/forks", "detail": "No."}]


def test_a_refused_charge_takes_nothing():
    budget = Budget(10)
    with pytest.raises(TooMuchWork):
        budget.charge(11)
    budget.charge(10)
    assert budget.left == 0


def test_work_settled_afterwards_can_overdraw_and_stops_the_next():
    budget = Budget(10)
    budget.settle(15)
    with pytest.raises(TooMuchWork):
        budget.charge(1)
