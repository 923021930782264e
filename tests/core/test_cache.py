import os
import random

import pytest

from engine.core import cache
from engine.core.cache import Cache, Kind, remembered
from engine.core.paths import data_home


def file():
    return data_home() / "cache.sqlite3"


def test_a_value_is_computed_once_for_each_key_owner_and_release(monkeypatch):
    numbers = iter(range(9))

    def value(owner, key):
        return remembered(Cache(owner), Kind.RESULTS, key, int, lambda: next(numbers))

    assert [value("a", 1), value("a", 1), value("a", 2), value("b", 1)] == [0, 0, 1, 2]
    monkeypatch.setattr(cache, "code_digest", lambda: "another release")
    assert value("a", 1) == 3


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_cache_gives_no_wrong_value_and_works_again(seed):
    chance = random.Random(seed)
    values = {str(at): chance.randbytes(600) for at in range(60)}
    Cache().write(Kind.EMBEDDINGS, values)
    data = bytearray(file().read_bytes())
    at = 0 if seed < 2 else chance.randrange(len(data))
    data[at : at + 3000] = chance.randbytes(3000)
    file().write_bytes(data[: len(data) // 2] if seed % 4 == 1 else data)
    assert Cache().read(Kind.EMBEDDINGS, list(values)).items() <= values.items()
    assert set(Cache().sizes()) == set(Kind)
    for _ in range(2):
        Cache().write(Kind.EMBEDDINGS, {"new": b"value"})
    assert Cache().read(Kind.EMBEDDINGS, ["new"]) == {"new": b"value"}


def test_past_its_limit_the_oldest_entries_go(monkeypatch):
    monkeypatch.setattr(cache, "LARGEST", 200_000)
    for at in range(100):
        Cache().write(Kind.INDEX, {str(at): os.urandom(10_000)})
    assert list(Cache().read(Kind.INDEX, ["0", "99"])) == ["99"]
    assert file().stat().st_size < 250_000


def test_a_folder_that_cannot_be_written_is_an_empty_cache():
    data_home().write_text("a file, where the folder should be")
    assert remembered(Cache(), Kind.RESULTS, "key", int, lambda: 7) == 7
    assert not any(Cache().sizes().values())
