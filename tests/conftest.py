import ipaddress
import os
import socket

import pytest
from hypothesis import settings

from engine.core import retrying
from engine.core.progress import silent
from engine.core.settings import Settings
from engine.models import Models, hub
from tests.support.servers import ChatServer, OpenAlexServer

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_models(tmp_path_factory):
    """The default models. The first run downloads them, before the network is shut for the test."""
    chosen = Settings().models
    judges = (chosen.nli, chosen.second_nli, chosen.multilingual_nli)
    for name in (chosen.embedder, chosen.multilingual_embedder, chosen.fluency, *judges):
        hub.fetch(name, silent)
    with pytest.MonkeyPatch.context() as patches:
        patches.setenv("CITEPROOF_HOME", str(tmp_path_factory.mktemp("models")))
        return Models(Settings())


@pytest.fixture(scope="session")
def small_llm(real_models):
    """The name of a real chat model. It is the fluency model too, so it is on this machine already."""
    return f"local/{Settings().models.fluency}"


@pytest.fixture
def chat_server():
    server = ChatServer()
    yield server
    server.close()


@pytest.fixture
def openalex_server():
    server = OpenAlexServer()
    yield server
    server.close()


@pytest.fixture(autouse=True)
def no_providers(monkeypatch):
    """The developer's own keys and addresses play no part, and a retry does not wait."""
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_API_BASE", "_BASE_URL")):
            monkeypatch.delenv(name)
    monkeypatch.setattr(retrying, "FIRST_WAIT_SECONDS", 0.001)


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("CITEPROOF_HOME", str(tmp_path_factory.mktemp("home") / "citeproof"))


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """A test that looks up or connects to any other host fails."""
    connect, resolve = socket.socket.connect, socket.getaddrinfo

    def check(host):
        try:
            local = host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
        except ValueError:
            local = False
        if not local:
            pytest.fail(f"The test tried to reach {host}.")

    def guarded_connect(self, address):
        if isinstance(address, tuple):
            check(address[0])
        return connect(self, address)

    def guarded_resolve(host, *args, **options):
        check(host)
        return resolve(host, *args, **options)

    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    monkeypatch.setattr(socket, "getaddrinfo", guarded_resolve)
