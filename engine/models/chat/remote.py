"""One call to a model on a server, through litellm, with each fault put in plain words."""

import logging
import os
import re
import threading
from concurrent.futures import Future, wait
from functools import cache
from typing import Any

from engine.core.errors import ChatError
from engine.core.progress import Progress
from engine.core.retrying import PassingFault
from engine.core.settings import CallSettings, Connection
from engine.models.chat.destination import Destination, own_key
from engine.models.chat.exchange import Prompt, Reply

_SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET|PASSWORD")
_BAD_KEY = re.compile(r"AuthenticationError|missing credentials|api[ _-]?key", re.I)
_UNREACHABLE = re.compile(r"connection (?:error|refused|reset)|connecterror|disconnected|errno|name or service", re.I)
_MALFORMED = re.compile(r"(?:invalid|received) response|unable to get json|no 'choices'|has no attribute", re.I)
_TOO_LONG = re.compile(r"context[ _](?:length|window|size)|too (?:long|large)|too many tokens", re.I)
_BYTES_PER_TOKEN = 3


@cache
def _litellm() -> Any:
    # Otherwise it fetches these tables from GitHub, and loads any .env file that it finds.
    tables = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES")
    os.environ.update({f"LITELLM_LOCAL_{table}": "True" for table in tables}, LITELLM_MODE="PRODUCTION")
    import litellm

    litellm.suppress_debug_info, litellm.telemetry, litellm.disable_hf_tokenizer_download = True, False, True
    # Its log holds requests, headers and all.
    logging.getLogger("LiteLLM").disabled = True
    return litellm


def provider_of(model: str) -> str:
    try:
        return str(_litellm().get_llm_provider(model)[1])
    except Exception:
        raise _unknown(model) from None


def _unknown(model: str) -> ChatError:
    examples = "openai/NAME, anthropic/NAME, ollama_chat/NAME or local/HuggingFaceTB/SmolLM2-360M-Instruct"
    return ChatError(f"No provider is known for the model {model}. Write it as {examples}.", lasting=True)


def complete(
    connection: Connection, to: Destination, prompt: Prompt, seed: int, limits: CallSettings, progress: Progress
) -> Reply:
    if to.provider not in _litellm().provider_list:
        raise _unknown(connection.model)
    request: dict[str, Any] = {
        "model": f"{to.provider}/{to.name}",
        "messages": prompt.messages,
        "api_base": to.address or None,
        "api_key": _key(connection, to),
        "max_tokens": limits.reply_tokens,
        "timeout": limits.timeout,
        "max_retries": 0,
        "drop_params": True,
    }
    if to.provider == "ollama_chat":
        request["num_ctx"] = limits.context_tokens
        # Ollama would cut the prompt in silence.
        size = sum(len(message["content"].encode()) for message in prompt.messages)
        if size / _BYTES_PER_TOKEN + prompt.length > limits.context_tokens:
            raise too_long(connection.model)
    sampling = {"temperature": 0.0 if prompt.exact else limits.temperature, "seed": seed}
    step = f"Asking {connection.model}"
    outcome = _sent(request | sampling, step, progress)
    if getattr(outcome, "status_code", None) in (400, 422) and any(name in str(outcome) for name in sampling):
        outcome = _sent(request, step, progress)
    if isinstance(outcome, BaseException):
        raise _fault(outcome, connection, to, limits)
    text = outcome.choices[0].message.content if outcome.choices else None
    tokens = getattr(getattr(outcome, "usage", None), "total_tokens", 0)
    dollars = outcome._hidden_params.get("response_cost") or 0
    is_cut = bool(outcome.choices) and outcome.choices[0].finish_reason == "length"
    return Reply(text if isinstance(text, str) else "", tokens or 0, dollars, is_cut)


def too_long(model: str) -> ChatError:
    return ChatError(f"A prompt is too long for {model}. Give it less to read, or a larger context.")


def _key(connection: Connection, to: Destination) -> str | None:
    """None leaves it to litellm's variables. Their key is never sent to an address that only the settings give."""
    needs_a_dummy = connection.address or (
        to.provider == "openai" and to.address and "OPENAI_API_KEY" not in os.environ
    )
    return own_key(connection) or ("none" if needs_a_dummy else None)


def _sent(request: dict[str, Any], step: str, progress: Progress) -> Any:
    """The response or the exception. The wait is on another thread, so that a cancel need not sit it out."""
    outcome: Future[Any] = Future()

    def send() -> None:
        try:
            outcome.set_result(_litellm().completion(**request))
        except BaseException as error:
            outcome.set_result(error)

    progress(step, 0, 0)
    threading.Thread(target=send, daemon=True).start()
    while not wait([outcome], 0.2).done:
        progress(step, 0, 0)
    return outcome.result()


def _fault(error: BaseException, connection: Connection, to: Destination, limits: CallSettings) -> Exception:
    """Never chained to `error`, whose text may repeat the key."""
    model, status, said = connection.model, getattr(error, "status_code", None), str(error)
    headers = getattr(error, "litellm_response_headers", None) or {}
    if status in (401, 403) or (status != 429 and _BAD_KEY.search(said)):
        advice = "Enter it in Settings, or set the provider's environment variable, such as OPENAI_API_KEY."
        return ChatError(f"The API key for {model} is missing or was refused. {advice}", lasting=True)
    if status == 429:
        return PassingFault(
            f"{model} has reached its rate limit or quota. Try again later.", headers.get("retry-after")
        )
    if status == 408:
        return PassingFault(f"{model} timed out: there was no reply in {limits.timeout} seconds.")
    if status == 413 or _TOO_LONG.search(said):
        return too_long(model)
    if status == 404:
        return ChatError(f"{model} was not found at {to}. Check its name and the address.", lasting=True)
    if _UNREACHABLE.search(said):
        return PassingFault(f"{model} cannot be reached: the connection to {to}, failed. Check that it is running.")
    if _MALFORMED.search(said):
        return ChatError(f"{model} sent a malformed reply. Check that the address is that of its chat API.")
    message = f"{model} failed: {_without_secrets(said, connection).strip().partition(chr(10))[0][:300]}"
    return PassingFault(message, headers.get("retry-after")) if status and status >= 500 else ChatError(message)


def _without_secrets(text: str, connection: Connection) -> str:
    held = [value.strip() for name, value in os.environ.items() if _SECRET_VARIABLE.search(name) and len(value) > 5]
    for secret in filter(None, [own_key(connection), *held]):
        text = text.replace(secret, "(key)")
    return re.sub(r"litellm\.\w+: (?:\w+: )?|\w+Exception - ", "", text)
