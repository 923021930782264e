import hashlib
import json
import subprocess
import sys

import pytest

import engine
from engine.cli import main
from engine.export.reports import REPORT_SUFFIXES


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers/roofs.txt").write_text("Green roofs retained 60% of the rain.")
    (tmp_path / "papers/broken.pdf").write_bytes(b"")
    (tmp_path / "sound.md").write_text("Green roofs retained 60% of the rain [@roofs].")
    return tmp_path


def run(capsys, *arguments):
    status = main(arguments)
    return status, *capsys.readouterr()


def test_help_loads_no_model_library():
    probe = (
        "import sys; from engine.cli import main\n"
        "try: main(['--help'])\n"
        "except SystemExit: print({'torch', 'transformers', 'sentence_transformers', 'streamlit'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).endswith("set()\n")


def test_read_gives_roles_and_citations(folder, capsys):
    status, out, _ = run(capsys, "read", "sound.md", "--json")
    result = json.loads(out)
    assert (status, result["schema_version"], result["warnings"]) == (0, 1, [])
    assert [(s["role"], s["page"], s["citations"]) for s in result["sentences"]] == [("body", None, ["roofs"])]


def test_audit_prints_json_and_names_the_file_that_it_could_not_read(folder, capsys, real_models):
    status, out, err = run(capsys, "audit", "sound.md", "--sources", "papers", "--json", "--strict")
    [claim] = json.loads(out)["claims"]
    assert (status, claim["verdict"], claim["citations"]) == (0, "supported", ["roofs"])
    assert claim["evidence"][0]["quote"] == "Green roofs retained 60% of the rain."
    assert "broken.pdf is empty" in err


def test_audit_saves_each_report_with_the_repairs_tracked_in_word(folder, capsys, real_models):
    (folder / "wrong.md").write_text("Green roofs retained 90% of the rain [@roofs].")
    outputs = [part for suffix in REPORT_SUFFIXES for part in ("--output", f"report{suffix}")]
    assert run(capsys, "audit", "wrong.md", "--sources", "papers", *outputs)[0] == 0
    assert all((folder / f"report{suffix}").stat().st_size for suffix in REPORT_SUFFIXES)
    made = json.loads((folder / "report.json").read_text())["provenance"]
    assert made["draft"]["sha256"] == hashlib.sha256((folder / "wrong.md").read_bytes()).hexdigest()
    assert made["settings"]["models"]["nli"] in made["models"]
    assert "retained 60%" in engine.read_file(folder / "report.docx").text


def test_strict_fails_on_an_unchecked_claim_until_it_is_linked(folder, capsys, real_models):
    (folder / "draft.txt").write_text("Green roofs retained 60% of the rain [4].")
    command = "audit", "draft.txt", "--sources", "papers"
    assert run(capsys, *command)[0] == 0
    assert run(capsys, *command, "--strict")[0] == 1
    assert run(capsys, *command, "--strict", "--link", "4=roofs")[0] == 0


def test_a_draft_among_its_sources_does_not_cite_itself(folder, capsys, real_models):
    (folder / "papers/draft.txt").write_text("Green roofs retain rain. Owls hunt mice at night.")
    status, out, _ = run(capsys, "cite", "papers/draft.txt", "--sources", "papers")
    assert status == 0
    assert out.startswith("Green roofs retain rain [1]. Owls hunt mice at night.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["read", "papers/broken.pdf"], "broken.pdf is empty"),
        (["audit", "sound.md", "--sources", "nowhere"], "nowhere does not exist"),
        (["audit", "sound.md", "--sources", "papers", "--link", "1=nobody"], "no source has that id"),
        (["cite", "sound.md", "--sources", "papers/broken.pdf"], "no readable source"),
        (["cite", "sound.md", "--sources", "papers", "--settings", "typo.toml"], "matching.treshold"),
        (["audit", "sound.md", "--sources", "papers", "--output", "report.xls"], ".html"),
        (["batch", "sound.md", "--output", "sound.md"], "must not be the file of cases"),
    ],
)
def test_unusable_input_exits_with_two_and_the_cause(folder, capsys, arguments, cause):
    (folder / "typo.toml").write_text("[matching.treshold]\nstart = 0.4")
    status, out, err = run(capsys, *arguments)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_model_that_cannot_load_is_an_error_and_no_fallback(folder, capsys):
    (folder / "settings.toml").write_text('[models]\nembedder = "papers"')
    status, out, err = run(capsys, "audit", "sound.md", "--sources", "papers", "--settings", "settings.toml")
    assert (status, out) == (3, "")
    assert "The model papers could not be loaded" in err


def test_a_bad_line_of_a_batch_spoils_no_other(folder, capsys, real_models):
    sources = [{"id": 1, "text": "Green roofs retained 60% of the rain."}]
    lines = [
        json.dumps({"id": "a", "task": "cite", "draft": "Green roofs retain rain.", "sources": sources}).encode(),
        b"{not json",
        b"",
        b'{"id": "caf\xe9"}',
        json.dumps({"id": "b", "task": "dance", "draft": "x", "sources": []}).encode(),
        json.dumps({"id": 7, "task": "audit", "draft": "Green roofs retain rain [1].", "sources": sources}).encode(),
    ]
    (folder / "cases.jsonl").write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(lines))
    assert run(capsys, "batch", "cases.jsonl", "--output", "out.jsonl")[0] == 0
    results = [json.loads(line) for line in (folder / "out.jsonl").read_text(encoding="utf-8").splitlines()]
    assert [(result["id"], result.get("error", "")[:6]) for result in results] == [
        ("a", ""),
        (None, "Line 2"),
        (None, "Line 4"),
        ("b", "Line 5"),
        (7, ""),
    ]
    assert results[0]["claims"][0]["citations"] == ["1"]
    assert results[-1]["claims"][0]["verdict"] == "supported"


def test_the_python_api_cites_then_audits(real_models):
    sources = {"roofs": "Green roofs retained 60% of the rain."}
    cited = engine.add_citations("Green roofs retain rain.", sources)
    report = engine.audit_citations(cited.text, sources)
    assert [claim["verdict"] for claim in engine.to_json(report)["claims"]] == ["supported"]


def test_graph_gives_the_edge_that_two_papers_share(folder, capsys, real_models):
    (folder / "papers/a.txt").write_text("Traffic noise causes insomnia.")
    (folder / "papers/b.txt").write_text("Insomnia is caused by traffic noise.")
    status, out, _ = run(capsys, "graph", "--sources", "papers/a.txt", "papers/b.txt", "--json")
    [edge] = json.loads(out)["edges"]
    assert (status, edge["label"], edge["documents"], edge["sources"]) == (0, "strong", 2, ["a", "b"])
    assert "insomnia" in run(capsys, "graph", "--sources", "papers/a.txt")[1]


def test_the_relations_task_needs_no_draft(folder, capsys, real_models):
    case = {"id": "a", "task": "relations", "sources": [{"id": "1", "text": "Ginger may reduce nausea."}]}
    (folder / "cases.jsonl").write_text(json.dumps(case))
    run(capsys, "batch", "cases.jsonl", "--output", "out.jsonl")
    [relation] = json.loads((folder / "out.jsonl").read_text(encoding="utf-8"))["relations"]
    assert (relation["head"], relation["commitment"], relation["polarity"]) == ("ginger", "possible", "negative")


def test_a_bibliography_ties_a_key_and_lends_its_abstract(folder, capsys, real_models):
    (folder / "draft.tex").write_text(r"Green roofs retained 60\% of the rain \cite{a}. Trees cool streets \cite{b}.")
    entries = "@misc{a, title={Rain}, file={roofs.txt}}\n@misc{b, title={Trees}, abstract={Trees cool streets.}}\n"
    (folder / "refs.bib").write_text(entries + "@misc{c, title={Unused}}\n@misc{d, title={No end")
    status, out, err = run(capsys, "audit", "draft.tex", "--sources", "papers", "--bibliography", "refs.bib", "--json")
    result = json.loads(out)
    assert [(claim["verdict"], claim["citations"]) for claim in result["claims"]] == [
        ("supported", ["roofs"]),
        ("supported", ["b"]),
    ]
    assert (status, [unused["key"] for unused in result["never_cited"]]) == (0, ["c"]) and "“d” on line 4" in err
    assert run(capsys, "audit", "draft.tex", "--sources", "papers", "--bibliography", "sound.md")[0] == 2


def test_read_shows_every_record_of_a_file(folder, capsys):
    (folder / "a.jsonl").write_text('{"text": "Rates fell."}\n{"text": "Costs rose [2]."}\n{"id": 3}')
    result = json.loads(run(capsys, "read", "a.jsonl", "--json")[1])
    assert [result["text"][s["start"] : s["end"]] for s in result["sentences"]] == ["Rates fell.", "Costs rose [2]."]
    assert "line 3" in result["warnings"][0]
