import csv
import hashlib
import io
import json
import re
from html.parser import HTMLParser

import pytest

from engine.audit.report import Verdict
from engine.export.reports import FORMATS, format_of
from engine.signoff.decisions import Act
from engine.workspace.editing import edit_claim
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace
from tests.support.desk import DRAFT, SOURCES, audit_again, decide, furnished, recorder, standing

MARKUP = "<script>alert(1)</script><img src=x>"
FORMULA = '=HYPERLINK("x") 需要再查'
TITLE = r"Naps & 50% {of} \input{x} <img src=x> at work"


@pytest.fixture
def project():
    sources = {
        f"{MARKUP[25:]}.md": SOURCES["trial.md"].replace("The nap trial", TITLE).replace("240", f"240 {MARKUP}"),
        "survey.md": SOURCES["survey.md"],
    }
    draft = DRAFT.replace("The nap trial", TITLE).replace("Offices", f"=1+1 {MARKUP}").replace("a sofa", MARKUP)
    project = furnished(Workspace().create(MARKUP), Original(f"{MARKUP}.md", draft.encode()), sources)
    decide(project, "420", Act.OVERRULED, f"@{MARKUP}", verdict=Verdict.SUPPORTED)
    decide(project, "420", Act.NOTED, note=FORMULA)
    decide(project, "clerks", Act.NOTED, note=MARKUP + "\x00\x0b")
    return project


def exported(project, suffix):
    return format_of(f"report{suffix}").make(recorder(project))


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(data.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_html_report_stands_alone_and_keeps_markup_as_text(project):
    page = Page(exported(project, ".html"))
    assert not page.tags & {"script", "img", "link", "iframe"} and page.text.count(MARKUP) > 5
    assert all(address.startswith("#claim-") for address in page.addresses)
    assert not re.search(r"url\(|@import", page.text)
    assert "Overruled from Contradicted to Supported" in page.text and FORMULA in page.text


def test_a_report_records_the_hashes_and_the_settings(project):
    text, made = Page(exported(project, ".html")).text, json.loads(exported(project, ".json"))["provenance"]
    survey = hashlib.sha256(SOURCES["survey.md"].encode()).hexdigest()
    assert survey in text and project.drafts.original(1).sha256 in text and "strictness = balanced" in text
    assert made["sources"][1]["sha256"] == survey and made["settings"]["models"]["nli"] in text


def test_the_report_of_an_edited_draft_has_the_hash_of_the_users_own_file_too(project):
    edit_claim(project, recorder(project).record().draft, standing(project, "420").claim, "Nurses napped [1].")
    assert "Out of date: the draft changed" in Page(exported(project, ".html")).text
    text = Page(exported(audit_again(project), ".html")).text
    assert all(project.drafts.original(version).sha256 in text for version in (1, 2))
    assert "Stale: the claim has changed" in text


def test_the_csv_is_marked_as_utf8_and_has_no_formula(project):
    data = exported(project, ".csv")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf") and len(rows) == 5
    assert not [cell for row in rows for cell in row.values() if cell.lstrip().startswith(("=", "+", "-", "@"))]
    assert (rows[0]["machine_verdict"], rows[0]["final_verdict"]) == ("contradicted", "supported")
    assert rows[0]["note"] == f"'{FORMULA}"


def test_the_json_has_both_verdicts_and_the_history(project):
    claim = json.loads(exported(project, ".json"))["claims"][0]
    assert (claim["verdict"], claim["final_verdict"]) == ("contradicted", "supported")
    assert [line["act"] for line in claim["review"]["history"]] == ["overruled", "noted"]


def test_the_references_keep_their_order_and_no_tex_command(project):
    bibtex, items = exported(project, ".bib").decode(), json.loads(exported(project, ".csl.json"))
    assert [item["title"] for item in items] == [TITLE, "The office survey"]
    assert re.findall(r"@misc\{(.+),", bibtex) == [item["id"] for item in items]
    assert r"\input" not in bibtex and r"Naps \& 50\%" in bibtex and bibtex.count("{") == bibtex.count("}")


@pytest.mark.parametrize("draft", ["# Only a heading", "午睡能提高护士的注意力[1]。", "|a|b|\n|---|---|\n|1|2|"])
def test_every_format_takes_an_odd_draft_with_no_sources(draft):
    project = furnished(Workspace().create("Odd"), draft, {})
    made = {form.suffix: form.make(recorder(project)) for form in FORMATS}
    assert made[".docx"].startswith(b"PK") and json.loads(made[".json"])["provenance"]["sources"] == []
