"""The command's caches, its stream of verdicts, and a batch that is cut short."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine import api, batch
from engine.cli import main
from tests.support.models import ScriptedModels
from tests.support.pdfs import prose_pdf

BATCH = ["batch", "cases.jsonl", "--output", "out.jsonl"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def jobs(monkeypatch):
    """Counts the jobs, and interrupts the third."""
    started = []

    def models(*_):
        started.append(True)
        if len(started) == 3:
            raise KeyboardInterrupt
        return ScriptedModels()

    monkeypatch.setattr(api, "Models", models)
    case = {"task": "audit", "draft": "Roofs hold rain [1].", "sources": [{"id": "1", "text": "Roofs hold rain."}]}
    Path("cases.jsonl").write_text("not JSON\n\n" + "".join(json.dumps({"id": at} | case) + "\n" for at in range(4)))
    return started


def ids():
    return [json.loads(line)["id"] for line in Path("out.jsonl").read_text().splitlines()]


def test_a_batch_goes_on_after_its_last_whole_result(jobs, capsys):
    assert main(BATCH) == 130
    Path("out.jsonl").write_bytes(Path("out.jsonl").read_bytes()[:-9])
    assert main(BATCH) == 0
    assert (ids(), len(jobs)) == ([None, 0, 1, 2, 3], 3 + 3)
    assert "Wrote 5 results to out.jsonl; 1 of them" in capsys.readouterr().err
    assert main(BATCH) == 0
    assert (ids(), len(jobs)) == ([None, 0, 1, 2, 3], 3 + 3 + 4)


@pytest.mark.parametrize("changed", ["cases", "settings"])
def test_a_batch_starts_afresh_when_its_input_has_changed(jobs, changed):
    main(BATCH)
    Path("settings.toml").write_text('[audit]\nstrictness = "strict"' * (changed == "settings"))
    if changed == "cases":
        Path("cases.jsonl").write_text(Path("cases.jsonl").read_text().replace("rain", "snow"))
    assert main([*BATCH, "--settings", "settings.toml"]) == 0
    assert (ids(), len(jobs)) == ([None, 0, 1, 2, 3], 3 + 4)


def test_a_line_past_the_limit_spoils_no_other(jobs, monkeypatch):
    monkeypatch.setattr(batch, "LONGEST_LINE", 200)
    Path("cases.jsonl").write_text("x" * 999 + "\n" + Path("cases.jsonl").read_text().splitlines()[-1])
    assert main(BATCH) == 0
    assert ids() == [None, 3] and "longer than the limit" in Path("out.jsonl").read_text()


def test_a_verdict_is_printed_before_the_next_claim_is_judged(monkeypatch, capsys):
    def interrupted(premise, hypothesis):
        raise KeyboardInterrupt

    monkeypatch.setattr(api, "Models", lambda *_: ScriptedModels(interrupted))
    Path("roofs.txt").write_text("Roofs hold rain.")
    Path("draft.md").write_text("Roofs hold rain [@roofs]. Roofs hold snow [@roofs].")
    assert main(["audit", "draft.md", "--sources", "roofs.txt"]) == 130
    assert capsys.readouterr().out.startswith("SUPPORTED: Roofs hold rain")


def test_an_unchanged_audit_loads_no_model_and_reads_no_file_again(real_models, capsys):
    Path("roofs.pdf").write_bytes(prose_pdf("Green roofs reduce runoff. They retained 60% of the rain."))
    Path("draft.md").write_text("Planted roofs reduce runoff [@roofs]. Roofs kept most rain.")
    audit = ["audit", "draft.md", "--sources", "roofs.pdf", "--json"]
    main(audit)
    first = capsys.readouterr().out
    barred = "dict.fromkeys(['torch', 'onnxruntime', 'tokenizers', 'sentence_transformers'])"
    again = f"import sys; sys.modules |= {barred}; sys.executable = ''; from engine.cli import main; main({audit})"
    assert subprocess.check_output([sys.executable, "-c", again], text=True) == first

    main(["cache"])
    kinds = [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert {"Files read by the command", "Embeddings", "Relations", "Judgements"} < set(kinds)
    main(["cache", "--clear"])
    assert capsys.readouterr().out == "In all: empty\n"
