"""The command, through litellm to a local server, and with a real model."""

import json

import pytest

import engine
from engine.cli import main
from engine.core.settings import parse_settings
from engine.models import hub
from tests.support.councils import QUESTION
from tests.support.servers import Raw, refusal

REPLIES = {
    "a": '{"answers": ["Peru", "the United States", "Chile"]}',
    "b": "Sure, here they are:\n1. Peru\n2. USA\n3. Niger",
    "c": "Peru\nChile\nNigeria",
}


@pytest.fixture
def council(chat_server, monkeypatch, capsys, real_models):
    monkeypatch.setenv("OPENAI_API_BASE", f"{chat_server.address}/v1")
    chat_server.reply = lambda body: REPLIES[body["model"]]

    def run(*options, models="abc"):
        status = main(["council", QUESTION, *(f"--model=openai/{model}" for model in models), *map(str, options)])
        return status, *capsys.readouterr()

    return run


def test_the_json(council, chat_server):
    status, out, _ = council("--json", "--seed", 3)
    result = json.loads(out)
    assert (status, result["schema_version"], result["stopped_by"]) == (0, 1, "targets")
    assert sorted((answer["votes"], answer["verified"]) for answer in result["answers"]) == [
        *[(1, False)] * 2,
        *[(2, True)] * 2,
        (3, True),
    ]
    assert (result["calls"], result["tokens"]) == (len(chat_server.requests), 10 * len(chat_server.requests))
    for round in result["rounds"]:
        top, bottom = ("new", "returned") if round["direction"] == "explore" else ("effective", "repeats")
        assert round["weight"] == pytest.approx(round[top] / (round[bottom] or 1), abs=1e-4)
        assert round["error"] is None
    assert council("--json", "--seed", 3)[1] == out != council("--json", "--seed", 4)[1]


def test_the_library_overrules_the_votes(council, tmp_path):
    (tmp_path / "atlas.txt").write_text("Peru borders Brazil. Chile does not border Brazil.")
    status, out, _ = council("--sources", tmp_path / "atlas.txt")
    assert status == 0
    assert "Library: supported. atlas: “Peru borders Brazil.”" in out
    assert "CONTRADICTED: Chile (2 of 3)" in out


def test_a_passing_outage_costs_a_round_and_not_the_model(council, chat_server):
    chat_server.queue = [refusal(500, "Busy.")] * 2
    status, out, err = council("--json")
    result = json.loads(out)
    assert (status, result["dropped_models"], result["stopped_by"]) == (0, [], "targets")
    assert [bool(round["error"]) for round in result["rounds"][:2]] == [True, False]
    assert "changed no weight" in err


def test_a_reply_cut_at_the_limit_loses_its_last_line(council, chat_server):
    choice = {"index": 0, "message": {"role": "assistant", "content": "- Peru\n- Bol"}, "finish_reason": "length"}
    chat_server.queue = [Raw(body={"id": "1", "object": "chat.completion", "model": "a", "choices": [choice]})]
    result = json.loads(council("--json", "--max-rounds", 1)[1])
    assert ([answer["text"] for answer in result["answers"]], result["stopped_by"]) == (["Peru"], "max_rounds")


def test_all_failing_is_an_error(council, chat_server):
    chat_server.answer = lambda request: refusal(401, "Bad key.")
    status, out, err = council("--json")
    assert (status, out) == (2, "")
    assert "Every model that was asked failed" in err
    assert "API key" in err


def test_answers_from_before_an_outage_are_kept(council, chat_server):
    answer = chat_server.answer
    chat_server.answer = lambda request: answer(request) if len(chat_server.requests) == 1 else refusal(500, "Down.")
    status, out, _ = council("--json")
    result = json.loads(out)
    assert (status, result["stopped_by"], result["completeness"], len(result["answers"])) == (2, "all_failed", 0, 3)


@pytest.mark.parametrize(
    ("options", "models", "message"), [((), "a", "cross-checked"), (("--max-rounds", 0), "ab", "max_rounds")]
)
def test_bad_input_sends_nothing(council, chat_server, options, models, message):
    status, _, err = council(*options, models=models)
    assert (status, chat_server.requests) == (2, [])
    assert message in err


def test_real_models(small_llm):
    # The same model under a second name, which is its folder.
    twin = f"local/{hub.fetch(small_llm.removeprefix('local/'), lambda *_: None)}"
    settings = parse_settings({"council": {"max_rounds": 4}, "llm": {"calls": {"reply_tokens": 40, "temperature": 0}}})
    result = engine.to_json(engine.run_council("What are the days of the week?", [small_llm, twin], settings=settings))
    assert "Monday" in [answer["text"] for answer in result["answers"] if answer["verified"]]
    assert result["tokens"] > 0
