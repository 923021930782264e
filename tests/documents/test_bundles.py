import json
import zipfile

import pytest

from engine.core.errors import InputError
from engine.documents import archives, read_bytes, read_sources
from tests.support.files import zipped

RECORDS = [
    {"id": 1, "text": "Rates fell."},
    {"ID": "10.1/b", "page_content": "Costs rose.", "metadata": {"title": "T"}},
]
READ = [("1", "Rates fell."), ("10.1/b", "Costs rose.")]


@pytest.fixture
def sources(tmp_path):
    def read(name, data):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        found = read_sources([tmp_path / name])
        assert [path.name for path in tmp_path.rglob("*")] == [name]
        return [(source.id, source.problem or source.document.text) for source in found]

    return read


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.json", json.dumps(RECORDS)),
        ("a.json", json.dumps({"documents": RECORDS}).encode("utf-16")),
        ("a.json", json.dumps(dict(READ))),
        ("a.JSONL", "\ufeff" + "\r\n\r\n".join(map(json.dumps, RECORDS))),
    ],
    ids=["list", "under a name", "by id", "lines"],
)
def test_each_record_is_a_source(sources, name, data):
    assert sources(name, data) == READ


def test_one_object_is_one_source_with_its_metadata(sources):
    record = json.dumps({"title": "Rates", "authors": ["Ada Ames"], "year": "2003", "text": "Rates fell."})
    document = read_bytes("a.json", record.encode())
    assert (document.title, document.authors, document.year) == ("Rates", ("Ames",), 2003)
    assert sources("paper.json", record) == [("paper", "Rates fell.")]


def test_a_bad_record_is_named_and_no_id_is_made_up(sources):
    lines = ['{"text": "One."}', '{"id": "x", "text": "Two."}', '{"id": "x", "text": "Three."}', "{no", '{"id": "y"}']
    found = dict(sources("a.jsonl", "\n".join(lines)))
    assert list(found) == ["a (line 1)", "x (line 2)", "x (line 3)", "a (line 4)", "y"]
    assert "line 4 is not valid JSON" in found["a (line 4)"] and "has no text" in found["y"]


def test_an_archive_gives_its_files_and_writes_none(sources):
    inner = zipped({"b.jsonl": json.dumps(RECORDS[0])})
    files = {"../../up.txt": "Up.", "/x/a.txt": "One.", "y\\a.txt": "Two.", "in.zip": inner, "z.pdf": "No."}
    found = dict(sources("all.zip", zipped(files | {"__MACOSX/._a.txt": "", "logo.png": ""})))
    assert "z.pdf is mislabelled" in found.pop("z")
    assert found == {"up": "Up.", "x/a": "One.", "y/a": "Two.", "1": "Rates fell."}


def test_names_as_windows_saves_them_in_china(sources):
    name = "睡眠与记忆的研究".encode("gbk")
    data = zipped({"x" * len(name) + ".txt": "One."}).replace(b"x" * len(name), name)
    assert sources("a.zip", data) == [("睡眠与记忆的研究", "One.")]


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)}) if depth else zipped({"a.txt": "One."})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({f"{n}.txt": "One." for n in range(6)}), "limit of 5 files"),
        (zipped({"a.txt": " " * 20_000}), "unpacks to more than"),
        (zipped({"a.zip": zipped({"a.txt": " " * 20_000})}), "unpacks to more than"),
        (nested(3), "nested deeper"),
        (zipped({"a.txt": "One."}, zipfile.ZIP_BZIP2), "unusual method"),
        (zipped({"a.txt": "One."})[:-10], "truncated"),
        (zipped({}), "no document"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_past_its_limits_is_refused(sources, monkeypatch, data, cause):
    monkeypatch.setattr(archives, "MOST_FILES", 5)
    monkeypatch.setattr(archives, "LARGEST_UNPACKED", 10_000)
    [(_, problem)] = sources("a.zip", data)
    assert cause in problem


def test_a_draft_is_one_document_with_its_bibliography():
    draft = read_bytes("a.zip", zipped({"draft.md": "Rates fell [@a].", "refs.bib": "@misc{a, title={Rates}}"}))
    assert (draft.text, draft.bibliography[0].title) == ("Rates fell [@a].", "Rates")
    with pytest.raises(InputError, match="holds 2 documents"):
        read_bytes("a.zip", zipped({"a.md": "One.", "b.md": "Two."}))
