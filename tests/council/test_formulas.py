"""A worked example of each formula."""

from random import Random

import pytest

from engine.council.draws import drawn
from engine.council.formulas import chao1, floored
from engine.council.run import Direction, Effect
from tests.support.councils import LISTS, convened, council_of, played, votes_of

EXPLORE, VERIFY = Direction


def chances(run):
    """The chance of each (direction, model), as the draws themselves report it."""
    draws = {drawn(run, Random(seed)) for seed in range(3000)}
    return {(d.direction, d.model): pytest.approx(d.direction_chance * d.model_chance) for d in draws}


def test_exploration_is_new_over_returned_and_a_copy_is_no_vote():
    run, _ = played(LISTS, "a explore, b explore")
    last = run.rounds[-1]
    assert (last.returned, last.new, last.repeats, last.effective) == (3, 1, 2, 0)
    assert last.weight == pytest.approx(1 / 3)
    assert last.count(Effect.COPIED) == 2
    assert votes_of(run) == {"Peru": "a", "Bolivia": "a", "Chile": "a", "Guyana": "b"}


def test_verification_is_effective_over_repeats():
    run, _ = played(LISTS, "a explore, b verify, c verify")
    second, third = run.rounds[1:]
    assert (second.repeats, second.effective, second.weight) == (2, 2, 1)
    # Peru was verified already, Guyana gains its second vote, and Spain is new.
    assert (third.new, third.repeats, third.effective, third.weight) == (1, 2, 1, 0.5)
    assert votes_of(run) == {"Peru": "abc", "Bolivia": "ab", "Chile": "a", "Guyana": "bc", "Spain": "c"}
    assert run.answers[2].refusals == {"b": 2, "c": 3}


def test_a_weight_is_zero_where_its_divisor_is():
    run, _ = played({"a": "Peru, Chile", "b": "None", "c": "Spain, Italy"}, "a explore, b explore, c verify")
    assert [round.weight for round in run.rounds] == [1, 0, 0]


def test_direction_weights_are_the_means_of_the_raw_weights():
    run, _ = played(LISTS, "a explore, b explore, a explore, c verify")
    assert run.standing.weights == {EXPLORE: {"a": 0, "b": 1 / 3, "c": 1}, VERIFY: {"a": 1, "b": 1, "c": 1}}
    assert run.standing.completeness == pytest.approx(1 - (0 + 1 / 3 + 1) / 3)
    run, _ = played(LISTS, "a explore, b verify, c verify")
    assert run.standing.feasibility == pytest.approx(1 - (1 + 1 + 0.5) / 3)


@pytest.mark.parametrize(
    ("rule", "zero", "all_zero"), [("equal share", 0.25, 0.5), ("smallest weight", 0.1, 0), ("allowed", 0, 0)]
)
def test_what_a_zero_becomes(rule, zero, all_zero):
    assert floored({"a": 0, "b": 0.1, "c": 0.8, "d": 1}, rule) == {"a": zero, "b": 0.1, "c": 0.8, "d": 1}
    assert floored({"a": 0, "b": 0}, rule) == {"a": all_zero, "b": all_zero}


@pytest.mark.parametrize(("models", "needed"), [(2, 2), (3, 2), (4, 3), (5, 3)])
def test_the_threshold_is_a_majority(models, needed):
    assert convened(council_of(dict.fromkeys("abcde"[:models], ""))).plan.threshold == needed


def test_chao1():
    assert chao1([1, 1, 1, 1, 2, 2, 3]) == 4 * 3 / (2 * 3)
    assert chao1([1, 1, 1]) == 3
    assert chao1([2, 3]) == chao1([]) == 0


def test_with_nothing_to_verify_it_explores():
    assert chances(convened(council_of(LISTS))) == {(EXPLORE, model): 1 / 3 for model in "abc"}


def test_the_odds_by_weight():
    run, _ = played(LISTS, "a explore, b explore, a explore", draws="by weight", exploration_share=0.75)
    # Exploration weights of 0, 1/3 and 1 are floored to 1/3, 1/3 and 1. All three models have answers to verify.
    exploring = 0.75 * 5 / 9 / (0.75 * 5 / 9 + 0.25 * 1)
    assert chances(run) == {
        **{(EXPLORE, model): exploring * share for model, share in zip("abc", (0.2, 0.2, 0.6), strict=True)},
        **{(VERIFY, model): (1 - exploring) / 3 for model in "abc"},
    }


def test_the_odds_by_yield():
    run, _ = played({"a": "Peru, Chile, Cuba, Mali", "b": "Spain, Italy"}, "a explore, b explore")
    # b says half as much as a, and has 4 answers waiting; a has 2. Each yield is cubed.
    exploring, verifying = {"a": 1, "b": 0.5**3}, {"a": (2 / 4) ** 3, "b": (0.5 * 4 / 4) ** 3}
    explores = 1 / (1 + 0.125)
    assert chances(run) == {
        **{(EXPLORE, model): explores * odds / 1.125 for model, odds in exploring.items()},
        **{(VERIFY, model): (1 - explores) * odds / 0.25 for model, odds in verifying.items()},
    }


@pytest.mark.parametrize("draws", ["by weight", "by yield"])
def test_a_zero_that_is_allowed_is_never_drawn(draws):
    run, _ = played(LISTS, "a explore, a explore", zero_exploration="allowed", draws=draws)
    assert (EXPLORE, "a") not in chances(run)
    assert (EXPLORE, "b") in chances(run)
