from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import ChatError, InputError
from engine.core.settings import Settings
from engine.council.draws import unchecked
from engine.council.loop import convene, deliberate
from engine.council.run import Direction, Effect, Ending, Status
from engine.council.stopping import ending_of
from engine.workspace.councils import RUN
from tests.support.councils import LISTS, QUESTION, convened, council_of, finished, played, votes_of

DOWN = ChatError("It timed out.")
COUNTRIES = ["Peru", "Chile", "Cuba", "Mali", "Spain", "Italy", "Niger", "Nigeria", "USA", "the United States"]

replies = st.one_of(
    st.lists(st.sampled_from(COUNTRIES), max_size=6).map(lambda names: "".join(f"- {n}\n" for n in names) or "None"),
    st.sampled_from([DOWN, "I am sorry, I cannot."]),
)
councils = st.dictionaries(st.sampled_from("abcde"), st.lists(replies, min_size=1, max_size=8), min_size=2)
zero_rules = st.sampled_from(["equal share", "smallest weight", "allowed"])
rules = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 1000),
        "exploration_share": st.floats(0.01, 0.99),
        "verification": st.sampled_from(["afresh", "shown"]),
        "draws": st.sampled_from(["by yield", "by weight"]),
        "zero_exploration": zero_rules,
        "zero_verification": zero_rules,
        "votes": st.sampled_from([0, 2]),
        "max_rounds": st.integers(1, 60),
    }
)


def timeless(run):
    return replace(run, rounds=tuple(replace(r, call=replace(r.call, seconds=0)) for r in run.rounds))


@given(councils, rules)
def test_a_run_always_ends_and_never_on_its_targets_with_an_answer_unchecked(council, rules):
    run = finished(council, **rules)
    assert run.ending is not None
    assert len(run.rounds) <= rules["max_rounds"]
    assert all(0 <= round.weight <= 1 for round in run.rounds)
    if run.ending is Ending.TARGETS:
        assert run.standing.completeness > 0.899
        assert not unchecked(run)


@given(councils, rules)
def test_no_model_votes_twice_for_an_answer_or_is_asked_twice_to_verify_it(council, rules):
    run = finished(council, **rules)
    counted = (Effect.NEW, Effect.EFFECTIVE, Effect.SURPLUS)
    votes = [(r.draw.model, m.answer) for r in run.rounds for m in r.mentions if m.effect in counted]
    refusals = [(round.draw.model, at) for round in run.rounds for at in round.refused]
    assert sorted(votes) == sorted((model, at) for at, answer in enumerate(run.answers) for model in answer.votes)
    assert len(refusals) == len(set(refusals))


@given(councils, rules, st.integers(0, 10))
def test_a_seed_repeats_a_run_even_through_a_pause_and_storage(council, rules, pause):
    models = council_of(council)
    run = convened(models, **rules)
    for _ in range(pause):
        run = next(deliberate(run, models), run)
    stored = RUN.validate_json(RUN.dump_json(run))
    assert stored == run
    assert timeless([stored, *deliberate(stored, models)][-1]) == timeless(finished(council, **rules))


@given(councils, rules)
def test_a_replay_shows_each_round_as_it_was(council, rules):
    models = council_of(council)
    *earlier, last = deliberate(convened(models, **rules), models)
    for run in earlier:
        replayed = last.until(len(run.rounds))
        assert (votes_of(replayed), replayed.standing) == (votes_of(run), run.standing)


@pytest.mark.parametrize("draws", ["by yield", "by weight"])
@pytest.mark.parametrize("seed", range(12))
def test_what_two_models_know_is_verified_and_the_rest_is_not(seed, draws):
    run = finished(seed=seed, draws=draws)
    assert run.ending is Ending.TARGETS
    assert {answer.text for answer in run.verified} == {"Peru", "Bolivia", "Guyana"}
    assert {answer.text for answer in run.answers} == {"Peru", "Bolivia", "Guyana", "Chile", "Spain"}


def test_seeds_differ():
    assert len({tuple(round.draw for round in finished(seed=seed).rounds) for seed in range(5)}) > 1


def test_afresh_shows_no_answer_and_shown_only_the_pending_with_no_names():
    replies = {"first": "Peru, Chile, Cuba", "second": "Peru", "third": "None"}
    _, models = played(replies, "first explore, second verify")
    assert models.council["second"].history[0][0].material == f"Question: {QUESTION}"
    run, models = played(replies, "first explore, second verify, third verify", verification="shown")
    material = models.council["third"].history[0][0].material
    assert sorted(material.splitlines()[2:]) == ["- Chile", "- Cuba"]
    assert [run.status(answer) for answer in run.answers] == [Status.VERIFIED, Status.UNCONFIRMED, Status.UNCONFIRMED]


def test_the_same_prompt_again_is_another_sample():
    _, models = played(LISTS, "a explore, b explore, a verify", seed=7)
    assert [sample for _, sample in models.council["a"].history] == [7, 8]


def test_the_targets_wait_for_a_second_model():
    run, _ = played({"a": "Peru, Chile", "b": "None"}, "a explore", completeness=0.01, feasibility=0.01)
    dry = replace(run.rounds[0], standing=replace(run.standing, completeness=1, feasibility=1))
    assert ending_of(replace(run, rounds=(dry,))) is None


def test_each_limit_is_named():
    assert finished(max_rounds=2).ending is Ending.ROUNDS
    assert (len((run := finished(calls={"max_cost": 3})).rounds), run.ending) == (3, Ending.COST)
    assert finished(calls={"max_calls": 2}).ending is Ending.COST
    run, _ = played(LISTS, "a explore", max_minutes=1)
    slow = replace(run.rounds[0], call=replace(run.rounds[0].call, seconds=61))
    assert ending_of(replace(run, rounds=(slow,))) is Ending.TIME


def test_with_zeros_allowed_a_run_can_be_exhausted():
    rules = {"zero_exploration": "allowed", "zero_verification": "allowed"}
    replies = {"a": ["Peru, Chile", "None"], "b": ["None", "Cuba, Mali", "None"], "c": "None"}
    run, models = played(replies, "a explore, c verify, c explore, b explore, b explore, a verify", **rules)
    # c has not seen Cuba, but its weight is 0; b's is 1, so feasibility is not met, but it has yet to see Peru.
    dry = {Direction.EXPLORE: dict.fromkeys("abc", 0.0), Direction.VERIFY: dict.fromkeys("abc", 0.0)}
    last = replace(run.rounds[-1], standing=replace(run.standing, weights=dry))
    [ended] = deliberate(replace(run, rounds=(*run.rounds[:-1], last)), models)
    assert ended.ending is Ending.EXHAUSTED


@pytest.mark.parametrize("fault", [DOWN, "I'm sorry, I can't help with that.", '{"answers": ["Peru", "Chi'])
def test_a_failed_call_changes_no_weight_and_refuses_nothing(fault):
    run, _ = played(LISTS | {"b": fault}, "a explore, b explore, b verify")
    assert all(round.call.error and round.weight == 1 for round in run.rounds[1:])
    assert run.standing == run.rounds[0].standing
    assert not any(answer.refusals for answer in run.answers)
    assert "2 of 2 calls to b failed" in run.notes[0]


def test_three_failures_in_a_row_take_a_model_out_of_the_draws_and_the_means():
    run = finished(LISTS | {"c": DOWN})
    assert (run.ending, run.members, run.standing.completeness) == (Ending.TARGETS, ("a", "b"), 1)
    assert sum(round.draw.model == "c" for round in run.rounds) == 3
    assert run.notes == ("c left the council after 3 failed calls in a row. It timed out.",)
    run, _ = played(LISTS | {"c": [DOWN, DOWN, "Peru", DOWN]}, ", ".join(["c explore"] * 5))
    assert "c" in run.members


def test_failure_is_never_completeness():
    for limit in (2, 40):
        run = finished({"a": DOWN, "b": DOWN}, max_rounds=limit)
        assert (run.ending, run.standing.completeness) == (Ending.FAILURE, 0)
    run = finished({"a": LISTS["a"], "b": DOWN})
    assert (run.ending, run.verified, len(run.answers)) == (Ending.ONE_MODEL, [], 3)


@pytest.mark.parametrize(
    ("question", "models", "message"),
    [
        (QUESTION, ["a"], "nothing can be cross-checked"),
        (QUESTION, ["a", "a ", ""], "nothing can be cross-checked"),
        (QUESTION, list("abcdefghijklm"), "at most 12"),
        (" ? ", ["a", "b"], "Ask a question"),
        ("why " * 200, ["a", "b"], "at most 500"),
    ],
)
def test_bad_input(question, models, message):
    with pytest.raises(InputError, match=message):
        convene(question, models, Settings())


@pytest.mark.parametrize(("votes", "message"), [(1, "nothing is cross-checked"), (4, "3 models cannot")])
def test_a_threshold_that_makes_no_sense(votes, message):
    with pytest.raises(InputError, match=message):
        convened(council_of(LISTS), votes=votes)
