import json

import docx
import pytest

import engine
from engine.cli import main
from tests.support.servers import refusal

SOURCE = "Night work was associated with hypertension. Night work reduced sleep quality in nurses."
DRAFT = "Night work causes hypertension [@shifts]. Owls hunt mice at night [@shifts].\n"
REPAIRED = DRAFT.replace("causes", "is associated with")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, real_models):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shifts.txt").write_text(SOURCE)
    (tmp_path / "draft.md").write_text(DRAFT)
    return tmp_path


def run(capsys, *arguments):
    return main([*arguments, "--sources", "shifts.txt"]), *capsys.readouterr()


def test_repair_prints_the_new_draft_and_only_lists_a_deletion(capsys):
    status, out, err = run(capsys, "repair", "draft.md")
    assert (status, out) == (0, REPAIRED)
    assert "PROPOSED, NOT APPLIED" in err


def test_repair_as_json_is_the_audit_of_the_saved_text(capsys, folder):
    result = json.loads(run(capsys, "repair", "draft.md", "--json", "--output", "new.md")[1])
    assert result["text"] == (folder / "new.md").read_text() == REPAIRED
    assert result["claims"] == json.loads(run(capsys, "audit", "new.md", "--json")[1])["claims"]
    assert [(r["remedies"], r["applied"]) for r in result["repairs"]] == [(["soften"], True), (["delete"], False)]


def test_a_review_saved_for_word_has_headings_and_audits_clean(capsys):
    status, out, _ = run(capsys, "write", "Night work", "--output", "review.docx", "--json")
    [section] = json.loads(out)["sections"]
    assert (status, section["candidates"][section["chosen"]]["verdicts"]) == (0, ["supported"] * 2)
    assert [p.style.name for p in docx.Document("review.docx").paragraphs[:3]] == ["Title", "Normal", "Heading 1"]
    assert run(capsys, "audit", "review.docx", "--strict")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["write", "Quantum computing"], "does not cover"),
        (["write", "Night work", "--output", "review.pdf"], "must end in"),
        (["repair", "draft.md", "--output", "draft.md"], "would be lost"),
        (["repair", "draft.md", "--output", "nowhere/new.md"], "does not exist"),
    ],
)
def test_unusable_input_exits_with_two_and_the_cause(capsys, arguments, cause):
    status, out, err = run(capsys, *arguments)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("command", [("repair", "draft.md"), ("write", "Night work")])
def test_a_wrong_key_is_an_error_and_the_work_is_kept(capsys, folder, chat_server, monkeypatch, command):
    monkeypatch.setenv("OPENAI_API_BASE", f"{chat_server.address}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-wrong-0123456789")
    chat_server.queue = [refusal(401, "Incorrect API key provided: sk-wrong-0123456789")]
    status, out, err = run(capsys, *command, "--model", "openai/test", "--json", "--output", "kept.md")
    assert (status, len(chat_server.requests)) == (2, 1)
    assert "API key" in err and "sk-wrong" not in out + err
    assert "associated with hypertension" in (folder / "kept.md").read_text()


def test_batch_and_the_python_api_repair_alike(folder):
    case = {"id": "a", "task": "repair", "draft": DRAFT, "sources": [{"id": "shifts", "text": SOURCE}]}
    (folder / "cases.jsonl").write_text(json.dumps(case))
    assert main(["batch", "cases.jsonl", "--output", "out.jsonl"]) == 0
    result = json.loads((folder / "out.jsonl").read_text())
    assert result == {"id": "a", **engine.to_json(engine.repair_draft(DRAFT, {"shifts": SOURCE}))}
    assert result["text"] == REPAIRED
