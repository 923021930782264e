"""Signing off a draft by keyboard, with the real models."""

import csv
import io
import json

import docx
from playwright.sync_api import expect

from engine.workspace.originals import Original
from tests.browser.test_main_job import DRAFT, PILOT, TRIAL, printed

EDITED = "Afternoon naps did not make it harder for students to fall asleep at night [2]."


def test_review_by_keyboard_edit_export_and_import(app, browser, workspace):
    page, project = app.page, workspace.create("Desk")
    project.library.add(Original("trial.pdf", printed(browser, TRIAL)))
    project.library.add(Original("pilot.md", PILOT))
    project.drafts.add(Original("draft.md", DRAFT.replace("[9]", "[1]").encode()))
    page.goto(f"/review?project={project.project_id}")
    app.press("Audit")
    claim, place = page.locator(".st-key-evidence .cp-claim"), page.locator(".cp-place")
    app.wait_for(claim)
    expect(page.locator(".st-key-job")).to_have_count(0)

    def key(name, then, text):
        app.settle()
        page.keyboard.press(name)
        expect(then).to_contain_text(text)

    def type_into(label, text, end="Enter"):
        expect(page.get_by_label(label, exact=True)).to_be_focused()
        page.keyboard.press("Control+a")
        page.keyboard.type(text)
        page.keyboard.press(end)

    panel = page.locator(".st-key-sticky-desk")
    key("y", panel, "Enter your name first")
    type_into("Your name", "Key reviewer")
    expect(page.get_by_label("Note", exact=True)).to_be_enabled()
    key("y", claim, "Nap rooms")
    page.keyboard.press("n")
    type_into("Note", "=1+1 you judge, <b>见附录</b>")
    expect(panel).to_contain_text("Noted: =1+1 you judge, <b>见附录</b>")
    key("o", panel, "Not a claim")
    key("2", place, "3 of 4 · 2 to decide")
    expect(app.sentence("Nap rooms")).to_have_attribute("data-verdict", "unsupported")
    expect(page.locator(".cp-pdf .cp-highlight").first).to_be_visible()
    key("d", place, "4 of 4")
    key("u", place, "3 of 4")
    key("y", place, "4 of 4 · 1 to decide")
    for number in (3, 2, 1):
        key("k", place, f"{number} of 4")
    key("j", place, "2 of 4")
    key("k", claim, "Afternoon naps")

    key("e", panel, "Save and check again")
    type_into("Sentence", EDITED, "Control+Enter")
    expect(app.sentence(EDITED)).to_have_attribute("data-verdict", "supported")
    expect(panel).to_contain_text("Stale: the claim has changed")
    expect(page.locator(".st-key-job")).to_have_count(0)
    key("y", place, "1 to decide")
    key("y", panel, "Every claim is decided")
    page.reload()
    expect(page.locator(".cp-decided")).to_have_text("4 of 4 decided")
    app.press("Queue")
    expect(page.locator(".cp-queued")).to_have_count(4)

    app.press("Export")
    files = {}
    for name in ("HTML report", "Word", "CSV", "JSON", "BibTeX", "CSL", "Markdown", "Project"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name, exact=True).click()
        files[name] = download.value.path().read_bytes()
    assert "Reviewed by Key reviewer: 4 of 4 decided" in files["HTML report"].decode()
    assert "did not make" in "".join(docx.Document(io.BytesIO(files["Word"])).element.xpath("//w:ins//w:t/text()"))
    rows = list(csv.DictReader(io.StringIO(files["CSV"].decode("utf-8-sig"))))
    assert [row["decision"] for row in rows] == ["confirmed", "confirmed", "overruled", "confirmed"]
    assert all(json.loads(files["JSON"])["provenance"]["models"].values())
    assert files["BibTeX"].count(b"@misc") == len(json.loads(files["CSL"])) == 2
    assert EDITED in files["Markdown"].decode()

    page.goto("/")
    app.press("Import a project")
    app.upload({"cut.citeproof": files["Project"][:-50]})
    expect(page.get_by_role("alert")).to_contain_text("cut short or damaged")
    app.upload({"desk.citeproof": files["Project"]})
    expect(page.locator(".cp-decided")).to_have_text("4 of 4 decided")
    assert project.project_id not in page.url
