import io
import random
import re
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml.ns import qn
from docx.shared import Pt

from engine.audit.report import Verdict
from engine.core.progress import silent
from engine.documents import read_bytes
from engine.export.reports import format_of
from engine.signoff.decisions import Act
from engine.workspace import tasks, writing_tasks
from engine.workspace.editing import edit_claim, sentence_of
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace
from tests.support.desk import audit_again, decide, furnished, recorder, standing
from tests.support.models import ScriptedModels

DRAFTS = Path(__file__).parents[3] / "shared" / "documents" / "drafts"


def manuscript():
    word = docx.Document()
    word.sections[0].header.paragraphs[0].text = "Confidential"
    word.add_heading("Hospitals", 1)
    paragraph = word.add_paragraph("The trial ")
    paragraph.add_run("enrolled 42").bold = True
    paragraph.add_run("0 nurses").font.size = Pt(15)
    paragraph.add_run(" [1]. The wards kept a quiet room [1]. Most clerks own a sofa [1].")
    word.add_table(1, 2).cell(0, 0).text = "A cell"
    word.add_paragraph("Volcanoes cost a billion a year [1].")
    word.add_heading("References", 1)
    for title in ("1. The nap trial.", "2. The office survey."):
        word.add_paragraph(title)
    word.save(file := io.BytesIO())
    return file.getvalue()


def exported(project):
    return format_of(".docx").make(recorder(project))


def rejected(data):
    """Each character with its formatting, by paragraph, once Citeproof's changes are rejected."""
    ours = "w:ins[@w:author='Citeproof']"
    return [
        [
            (character, [(part.tag, dict(part.attrib)) for part in run.xpath("w:rPr/*")])
            for run in paragraph.xpath(f".//w:r[not(ancestor::{ours})]")
            for character in "".join(run.xpath("w:t/text() | w:delText/text() | w:instrText/text()"))
        ]
        for paragraph in docx.Document(io.BytesIO(data)).element.xpath(f"//w:p[not(w:pPr/w:rPr/{ours})]")
    ]


def letters(text):
    return re.sub(r"[\W_]", "", text)


def accepted(data):
    return read_bytes("accepted.docx", data)


def comments(data):
    """(author, the words that it is on, its text)."""
    word, found = docx.Document(io.BytesIO(data)), []
    for comment in word.comments:
        inside, words = False, ""
        for node in word.element.iter():
            if node.tag in map(qn, ("w:commentRangeStart", "w:commentRangeEnd")):
                inside ^= node.get(qn("w:id")) == str(comment.comment_id)
            words += (node.text or "") * (inside and node.tag == qn("w:t"))
        found.append((comment.author, words, comment.text))
    return found


def edit(project, words, text, cite=None):
    edit_claim(project, recorder(project).record().draft, standing(project, words).claim, text, cite)
    audit_again(project)


@pytest.fixture
def project():
    return furnished(Workspace().create("Naps"), Original("draft.docx", manuscript()))


def test_findings_and_decisions_are_comments_on_their_claims(project):
    decide(project, "sofa", Act.OVERRULED, "<w:b/> & co", verdict=Verdict.SUPPORTED)
    decide(project, "sofa", Act.NOTED, "<w:b/> & co", note="</w:t>见附录\x0b")
    summary, wrong, machine, person, _ = comments(exported(project))
    assert project.drafts.original(1).sha256 in summary[2]
    assert wrong[:2] == ("Citeproof", "The trial enrolled 420 nurses [1].") and "enrolled 240 nurses" in wrong[2]
    assert machine[1] == person[1] == "Most clerks own a sofa [1]." and "(overruled)" in machine[2]
    assert person[0] == "<w:b/> & co" and "</w:t>见附录" in person[2]


def test_edits_are_tracked_in_the_users_own_file(project):
    edit(project, "420", "The trial enrolled 240 nurses [1].")
    edit(project, "Volcanoes", "")
    edit(project, "sofa", "Bakers rise before dawn.", cite="unused")
    data, original = exported(project), project.drafts.original(1).data
    assert rejected(data) == rejected(original)
    assert letters(accepted(data).text) == letters(project.drafts.current().document.text)
    before, after = (zipfile.ZipFile(io.BytesIO(file)) for file in (original, data))
    assert all(before.read(name) == after.read(name) for name in ("word/header1.xml", "word/theme/theme1.xml"))


def test_open_repairs_are_tracked_but_for_deletions_and_what_a_reviewer_passed(project, monkeypatch):
    monkeypatch.setattr(tasks, "Models", lambda *_: ScriptedModels())
    writing_tasks.propose(project, silent)
    text = accepted(exported(project)).text
    assert "240 nurses" in text and "sofa [2]" in text and "Volcanoes" in text
    decide(project, "420", Act.OVERRULED, verdict=Verdict.SUPPORTED)
    assert "420 nurses" in accepted(exported(project)).text


def test_a_chinese_markdown_draft_becomes_a_new_document():
    project = furnished(Workspace().create("午睡"), "# 午睡\n\n午睡**导致**血压下降[1]。护士共有420名[1]。")
    edit(project, "420", "护士共有240名[1]。")
    word = docx.Document(io.BytesIO(exported(project)))
    assert word.element.xpath("//w:del//w:delText/text()") == ["420"]
    assert word.element.xpath("//w:ins//w:t/text()") == ["240"]
    assert word.element.xpath("//w:r[w:rPr/w:b]/w:t/text()") == ["导致"]


@pytest.mark.skipif(not DRAFTS.exists(), reason="The real drafts are not here.")
@pytest.mark.parametrize("name", ["microcystin", "zotero_citations", "mendeley_citations", "notes"])
def test_a_real_manuscript_comes_back_when_the_changes_are_rejected(name):
    original = Original(f"{name}.docx", (DRAFTS / f"{name}.docx").read_bytes())
    project, chance = furnished(Workspace().create(name), original), random.Random(6)
    record = recorder(project).record()
    claims = {sentence_of(record.draft, claim): claim for claim in record.report.claims}
    for sentence in chance.sample(list(claims), min(8, len(claims))):
        words = sentence.text.split()
        words[chance.choice([at for at, word in enumerate(words) if word.isalpha()] or [0])] = "Possibly"
        edit_claim(project, record.draft, claims[sentence], " ".join(words))
    data = exported(audit_again(project))
    assert rejected(data) == rejected(original.data)
    assert letters(accepted(data).text) == letters(project.drafts.current().document.text)
