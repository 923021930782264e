"""Repairing and writing in a real browser, with the real judges."""

import threading

import docx
from playwright.sync_api import expect

from tests.support.servers import refusal

SOURCES = {
    "trial.md": b"Short naps reduced fatigue in 240 nurses. Short naps improved attention in nurses.",
    "survey.md": b"Short naps were associated with lower blood pressure in office workers.",
    "depot.md": b"Short naps did not improve attention in warehouse staff.",
}
DRAFT = (
    "Short naps lower blood pressure in office workers [@survey]. Short naps reduced fatigue in 420 nurses [@trial]."
)


def with_library(app, name):
    app.create_project(name)
    app.upload(SOURCES)
    expect(app.page.locator(".cp-source .cp-good")).to_have_count(len(SOURCES))


def downloaded(app, button):
    with app.page.expect_download() as download:
        app.press(button)
    return download.value.path()


def test_accept_reject_and_undo_a_repair_then_download_the_new_draft(app):
    page = app.page
    with_library(app, "Repairs")
    app.go_to("Review")
    app.paste("draft", DRAFT)
    app.wait_for(app.sentence("blood pressure"))
    page.get_by_role("radio", name="Repairs").click()
    app.press("Propose repairs")
    softening, figure = (
        page.locator("[class*=st-key-card-repair]", has_text=words) for words in ("pressure", "fatigue")
    )
    expect(figure.locator("del")).to_have_text("420")
    expect(figure.locator("ins")).to_have_text("240")

    figure.get_by_role("button", name="Accept").click()
    figure.get_by_role("button", name="Undo").click()
    figure.get_by_role("button", name="Reject").click()
    expect(figure).to_contain_text("Rejected")
    softening.get_by_role("button", name="Accept").click()
    expect(page.locator(".cp-summary")).to_contain_text("version 4")
    expect(page.locator(".cp-summary")).to_contain_text("1 of 2 claims passes")
    repaired = DRAFT.replace("lower", "are associated with reduced")
    assert downloaded(app, "Download repaired draft").read_text(encoding="utf-8") == repaired


def test_add_a_model_write_a_review_cancel_resume_download_and_open_it(app, chat_server):
    page, go_on = app.page, threading.Event()
    with_library(app, "Writing")
    app.go_to("Settings")
    app.press("Add a model")
    page.get_by_role("radio", name="OpenAI-style server").click()
    page.get_by_label("Server address").fill(f"{chat_server.address}/v1")
    page.get_by_label("Model name").fill("test")
    page.get_by_label("API key", exact=True).fill("sk-typed")
    page.get_by_role("button", name="Add", exact=True).click()
    chat_server.queue = [refusal(401, "No")]
    app.press("Test")
    expect(page.get_by_text("is missing or was refused")).to_be_visible()
    app.press("Test")
    expect(page.get_by_text("It replied: Ready.")).to_be_visible()
    assert chat_server.requests[-1].headers["authorization"] == "Bearer sk-typed"

    app.go_to("Write")
    page.get_by_label("Topic", exact=True).fill("Volcanoes")
    app.press("Plan the outline")
    expect(page.get_by_text("The library does not cover")).to_be_visible()
    page.get_by_label("Topic", exact=True).fill("Short naps")
    app.press("Plan the outline")
    page.get_by_label("Heading 1").fill("Health <i>first</i>")
    page.get_by_label("Heading 1").press("Enter")
    app.settle()
    writer = page.get_by_role("combobox", name="Worded by")
    writer.fill("openai/test")
    page.get_by_role("option", name="openai/test").click()
    expect(page.get_by_text("will go to openai/test: the server at 127.0.0.1")).to_be_visible()

    def reply(_):
        go_on.wait(300)
        return "Short naps lower blood pressure in office workers [7]. Short naps reduced fatigue in 240 nurses."

    chat_server.reply = reply
    app.press("Write the review")
    app.wait_for(page.locator(".cp-candidate", has_text="From the evidence"))
    app.press("Cancel")
    expect(page.get_by_text("was cancelled")).to_be_visible()
    go_on.set()
    page.reload()
    app.press("Resume")
    expect(page.locator(".cp-written")).to_contain_text("Health <i>first</i>")
    page.get_by_role("tab", name="How it was written").click()
    page.locator(".cp-candidate summary", has_text="Chosen").first.click()
    expect(page.get_by_text("and softened to the evidence").first).to_be_visible()

    assert "Where the sources disagree" in downloaded(app, "Markdown").read_text(encoding="utf-8")
    assert docx.Document(downloaded(app, "Word")).paragraphs[0].text == "Short naps"
    app.press("Open in Review")
    expect(page.locator(".cp-summary")).to_contain_text("4 of 4 claims pass")
    expect(app.sentence("warehouse staff")).to_have_attribute("data-verdict", "supported")
