"""litellm over HTTP, against a local server."""

import logging

import pytest

from engine.core.cache import Cache
from engine.core.errors import ChatError, InputError
from engine.core.progress import silent
from engine.core.settings import CallSettings, Connection, parse_settings
from engine.models import Models
from engine.models.chat import ChatModel, Usage
from engine.models.chat.destination import destination_of, hold_key
from engine.models.chat.exchange import Prompt, json_in
from engine.workspace.worker import Cancelled
from tests.support.servers import Raw, refusal

PROMPT = Prompt("repair", "Owls hunt.", 20)
KEY = "sk-not-a-real-key-0123456789"


def chat(server, model="openai/test", progress=silent, usage=None, **calls):
    connection = Connection(model=model, address=server.address + "/v1" * model.startswith("openai"))
    return ChatModel(connection, CallSettings(**calls), usage or Usage(), Cache(), progress)


@pytest.mark.parametrize(
    ("model", "path"),
    [("openai/test", "/v1/chat/completions"), ("anthropic/claude-test", "/v1/messages"), ("ollama/test", "/api/chat")],
)
def test_each_kind_of_server_answers_and_is_counted(chat_server, model, path):
    usage = Usage()
    assert chat(chat_server, model, usage=usage).ask(PROMPT, str) == "Ready."
    assert ([request.path for request in chat_server.requests], usage.calls, usage.tokens) == ([path], 1, 10)


def test_ollama_is_given_its_context_and_no_prompt_that_it_would_cut(chat_server):
    ollama = chat(chat_server, "ollama_chat/test", context_tokens=300)
    ollama.ask(PROMPT, str)
    with pytest.raises(ChatError, match="too long"):
        ollama.ask(Prompt("repair", "Owls hunt. " * 200, 20), str)
    assert [request.body["options"]["num_ctx"] for request in chat_server.requests] == [300]


def test_samples_stay_apart_in_the_cache_and_a_seed_repeats_them(chat_server):
    chat_server.reply = lambda body: f"Reply {len(chat_server.requests)}"

    def three(**calls):
        return [chat(chat_server, **calls).ask(PROMPT, str, sample) for sample in range(3)]

    assert three() == three() == ["Reply 1", "Reply 2", "Reply 3"]
    assert len({request.body["seed"] for request in chat_server.requests}) == 3
    assert three(seed=1) == ["Reply 4", "Reply 5", "Reply 6"]


def test_the_environment_gives_the_address_and_the_key(chat_server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_BASE", f"{chat_server.address}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert Models(parse_settings({"llm": {"writer": "openai/test"}})).writer.ask(PROMPT, str) == "Ready."
    assert chat_server.requests[0].headers["authorization"] == f"Bearer {KEY}"


def test_a_providers_key_is_not_sent_to_another_address(chat_server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    chat(chat_server).ask(PROMPT, str)
    assert KEY not in str(chat_server.requests)


@pytest.mark.parametrize("status", [400, 401, 500])
def test_a_key_that_the_server_repeats_reaches_no_message_or_log(chat_server, caplog, capfd, status):
    caplog.set_level(logging.DEBUG)
    hold_key(Connection(model="openai/test", address=f"{chat_server.address}/v1"), KEY)
    chat_server.queue = [refusal(status, f"Bad token {KEY}")]
    with pytest.raises(ChatError) as raised:
        chat(chat_server, retries=0).ask(PROMPT, str)
    assert chat_server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert KEY not in f"{raised.getrepr(style='native')}{caplog.text}{capfd.readouterr()}"


@pytest.mark.parametrize("address", ["http://me:secret@localhost/v1", "http://localhost/v1?key=secret", "localhost"])
def test_an_address_that_could_hold_a_key_is_refused(address):
    with pytest.raises(InputError) as raised:
        parse_settings({"llm": {"connections": [{"model": "openai/test", "address": address}]}})
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("response", "words", "requests", "lasting"),
    [
        (refusal(401, "Incorrect API key provided"), "API key for openai/test is missing or was refused", 1, True),
        (refusal(404, "The model does not exist"), "not found", 1, True),
        (refusal(429, "Slow down"), "rate limit", 3, True),
        (refusal(429, "Come back tomorrow", retry_after="86400"), "rate limit", 1, True),
        (refusal(503, "Overloaded"), "failed: .*Overloaded", 3, True),
        (refusal(400, "This model's maximum context length is 8 tokens"), "too long", 1, False),
        (Raw(body="<html>Sign in</html>", headers={"Content-Type": "text/html"}), "malformed", 1, False),
        (Raw(body='{"choices": [{"mess'), "malformed", 1, False),
        (Raw(body={"choices": []}), "malformed", 1, False),
        (Raw(body={"hello": 1}), "malformed", 1, False),
    ],
)
def test_each_fault_has_its_message_and_only_passing_ones_are_retried(chat_server, response, words, requests, lasting):
    chat_server.queue = [response] * requests
    model = chat(chat_server, retries=2)
    with pytest.raises(ChatError, match=words):
        model.ask(PROMPT, str)
    assert len(chat_server.requests) == requests
    if lasting:
        with pytest.raises(ChatError, match=words):
            model.ask(PROMPT, str)
    else:
        assert model.ask(PROMPT, str) == "Ready."


@pytest.mark.parametrize("model", ["openai/test", "anthropic/claude-test", "ollama/test"])
def test_a_dead_server_is_named(chat_server, model):
    chat_server.close()
    with pytest.raises(ChatError, match=r"cannot be reached.*127\.0\.0\.1"):
        chat(chat_server, model).ask(PROMPT, str)


def test_a_rate_limit_that_passes_costs_nothing(chat_server):
    chat_server.queue = [refusal(429, "Slow down"), refusal(500, "Oops")]
    assert chat(chat_server).ask(PROMPT, str) == "Ready."


def test_a_silent_server_times_out_and_a_cancel_need_not_wait_for_it(chat_server):
    chat_server.queue = [Raw(stall=True)] * 2
    with pytest.raises(ChatError, match="timed out"):
        chat(chat_server, timeout=1, retries=0).ask(PROMPT, str)

    def cancel_once_sent(*_):
        if not chat_server.queue:
            raise Cancelled

    with pytest.raises(Cancelled):
        chat(chat_server, progress=cancel_once_sent, timeout=3600).ask(PROMPT, str)


def test_a_server_that_rejects_the_temperature_is_asked_without(chat_server):
    chat_server.queue = [refusal(400, "Unsupported value: 'temperature'")]
    assert chat(chat_server).ask(PROMPT, str) == "Ready."
    assert ["temperature" in request.body for request in chat_server.requests] == [True, False]


@pytest.mark.parametrize(("model", "limit"), [("openai/test", {"max_calls": 1}), ("openai/gpt-4", {"max_cost": 1})])
def test_a_spent_budget_stops_new_calls_but_not_cached_ones(chat_server, model, limit):
    asked = chat(chat_server, model, usage=Usage(dollars=0.0099), **limit)
    asked.ask(PROMPT, str)
    with pytest.raises(ChatError, match="budget"):
        asked.ask(PROMPT, str, sample=1)
    assert (asked.ask(PROMPT, str), len(chat_server.requests)) == ("Ready.", 1)


def test_thoughts_are_cut_and_a_reply_that_cannot_be_read_is_not_cached(chat_server):
    model = chat(chat_server)
    with pytest.raises(ChatError, match="malformed reply: it holds no JSON"):
        model.ask(PROMPT, json_in)
    chat_server.reply = lambda _: '<think>{"a": 0}</think>See [1]:\n```json\n{"a": 1}\n```'
    assert model.ask(PROMPT, json_in) == {"a": 1}


@pytest.mark.parametrize("model", ["nonsense", "nobody/test"])
def test_an_unknown_provider_is_told_with_examples(model):
    with pytest.raises(ChatError, match=r"No provider is known.*ollama_chat/NAME"):
        Models(parse_settings({"llm": {"writer": model}})).writer.ask(PROMPT, str)


@pytest.mark.parametrize(
    ("model", "address", "words", "stays"),
    [
        ("anthropic/claude-test", "", "the provider anthropic, over the internet", False),
        ("ollama/test", "", "the server at localhost:11434, on this machine", True),
        ("openai/test", "https://llm.example/v1", "the server at llm.example, outside this machine", False),
        ("local/any/model", "", "a model inside Citeproof, on this machine", True),
    ],
)
def test_the_destination_is_told_in_plain_words(model, address, words, stays):
    destination = destination_of(Connection(model=model, address=address))
    assert (str(destination), destination.stays_here) == (words, stays)


def test_a_real_model_answers_in_this_process_and_refuses_a_prompt_that_is_too_long(small_llm):
    def ask(material, sample=0):
        model = ChatModel(Connection(model=small_llm), CallSettings(), Usage(), None, silent)
        return model.ask(Prompt("repair", material, 12), str, sample)

    assert ask("Owls hunts mice.") == ask("Owls hunts mice.")
    assert len({ask("Tell me a story.", sample) for sample in range(4)}) > 1
    with pytest.raises(ChatError, match="too long"):
        ask("Owls hunt. " * 5000)


def test_real_perplexity_is_lower_for_prose_than_for_its_words_shuffled(real_models, small_llm):
    prose = real_models.perplexity("A short nap improved attention in the nurses.", False)
    assert 1 < prose < real_models.perplexity("Nurses the improved nap in a attention short.", False) / 3
    assert real_models.perplexity("午睡可以缓解疲劳。", True) is None
