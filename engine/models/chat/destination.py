"""Where a model's prompts go, and the key that goes with them."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from engine.core.settings import Connection

IN_PROCESS = "local"
_OLLAMA = "http://localhost:11434"

_typed_keys: dict[Connection, str] = {}


def hold_key(connection: Connection, key: str) -> None:
    """Keep a key in memory until the process ends. It is bound to this model at this address."""
    _typed_keys[connection] = key.strip()


def own_key(connection: Connection) -> str:
    return _typed_keys.get(connection) or os.environ.get(connection.key_variable, "").strip()


@dataclass(frozen=True, slots=True)
class Destination:
    provider: str
    name: str
    address: str
    """Empty for a provider's own service, and for a model in this process."""

    @property
    def host(self) -> str:
        return urlsplit(self.address).netloc.rpartition("@")[2]

    @property
    def stays_here(self) -> bool:
        host = urlsplit(self.address).hostname or ""
        try:
            return self.provider == IN_PROCESS or host == "localhost" or ipaddress.ip_address(host).is_loopback
        except ValueError:
            return False

    def __str__(self) -> str:
        if self.provider == IN_PROCESS:
            return "a model inside Citeproof, on this machine"
        if not self.address:
            return f"the provider {self.provider}, over the internet"
        return f"the server at {self.host}, {'on' if self.stays_here else 'outside'} this machine"


def destination_of(connection: Connection) -> Destination:
    provider, _, name = connection.model.partition("/")
    if not name:
        from engine.models.chat.remote import provider_of

        provider, name = provider_of(connection.model), connection.model
    if provider == IN_PROCESS:
        return Destination(provider, name, "")
    # litellm's plain "ollama" has no chat template.
    provider = "ollama_chat" if provider == "ollama" else provider
    prefix = provider.removesuffix("_chat").upper()
    address = connection.address or os.environ.get(f"{prefix}_BASE_URL") or os.environ.get(f"{prefix}_API_BASE")
    return Destination(provider, name, address or (_OLLAMA if provider == "ollama_chat" else ""))
