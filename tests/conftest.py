import ipaddress
import socket

import pytest
from hypothesis import settings

from engine.core.settings import Settings
from engine.models import Models

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_models():
    """The default models. The first run downloads them, before the network is shut for the test."""
    models = Models(Settings().models)
    for multilingual in (False, True):
        models.embed(["A sentence."], multilingual)
        models.entail([("A sentence.", "A sentence.")], multilingual)
    models.reconsider([("A sentence.", "A sentence.")])
    return models


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("CITEPROOF_HOME", str(tmp_path / "citeproof-home"))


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
