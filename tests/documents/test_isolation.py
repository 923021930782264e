"""Readers that crash, hang or eat the memory, and text past the limits."""

import sys
from functools import partial

import pytest

import engine
from engine.core.errors import InputError
from engine.documents import guarded
from engine.documents.files import read_draft
from engine.documents.isolation import ReaderProcess
from engine.documents.limits import LONGEST_DRAFT, LONGEST_SOURCE
from tests.support import readers
from tests.support.models import ScriptedModels
from tests.support.pdfs import prose_pdf


def test_a_crash_costs_one_file_and_the_next_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(guarded, "read_single", readers.crashing_on_bad_files)
    for name in ("bad", "good"):
        (tmp_path / f"{name}.pdf").write_bytes(prose_pdf(f"The {name} roofs retained most of the rain."))
    bad, good = engine.read_sources(sorted(tmp_path.glob("*.pdf")))
    assert "bad.pdf could not be read: its reader crashed" in bad.problem
    assert "good roofs" in good.document.text


def test_a_reader_that_hangs_is_stopped():
    with pytest.raises(InputError, match=r"a\.pdf could not be read: it takes longer than the limit"):
        ReaderProcess(seconds=0.2).run("a.pdf", readers.hanging, None)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_a_reader_cannot_take_more_memory_than_the_limit():
    with pytest.raises(InputError, match="more than the limit of 1 GB of memory"):
        ReaderProcess(memory=2**30).run("a.pdf", partial(readers.taking, 2**30), None)


def test_a_cancel_from_the_progress_leaves_no_answer_for_the_next_file():
    def cancel(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        guarded._process.run("a.pdf", readers.reporting, cancel)
    assert guarded._process.run("b.pdf", partial(readers.taking, 3), None) == 3


@pytest.mark.parametrize(
    ("text", "limit"),
    [("Rain fell. " * (LONGEST_DRAFT // 10), "2,000,000 for a draft"), ("Rain fell, " * 1000, "limit of 10,000")],
    ids=["draft", "sentence"],
)
def test_a_draft_past_a_limit_is_refused_as_a_file_and_as_text(tmp_path, text, limit):
    (tmp_path / "draft.md").write_text(text)
    with pytest.raises(InputError, match=rf"draft\.md has .*{limit}"):
        read_draft(tmp_path / "draft.md")
    with pytest.raises(InputError, match=limit):
        engine.audit_citations(text, {"1": "Rain fell."})


def test_a_source_past_the_limit_is_refused():
    with pytest.raises(InputError, match="25,000,000 for one document"):
        engine.read_text("a" * (LONGEST_SOURCE + 1))


def test_a_claim_longer_than_the_judge_reads_never_passes(monkeypatch):
    monkeypatch.setattr(engine.api, "Models", lambda *_: ScriptedModels())
    text = "Green roofs retain " + "much cold rain " * 100
    [claim] = engine.audit_citations(f"{text}[1].", {"1": f"{text}."}).claims
    assert (claim.verdict, claim.reason) == ("unchecked", "too_long")


def test_a_cache_that_lies_among_the_sources_is_none_of_them(tmp_path, monkeypatch):
    monkeypatch.setenv("CITEPROOF_HOME", str(tmp_path / "data"))
    (tmp_path / "a.txt").write_text("Rain fell.")
    assert engine.read_sources([tmp_path]) == engine.read_sources([tmp_path])
