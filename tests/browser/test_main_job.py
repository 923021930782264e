"""The main job in a real browser, with the real models."""

import re

from playwright.sync_api import expect

FINDING = "A 20-minute nap reduced attention lapses in night-shift nurses."
TRIAL = f"""
<h1>Short naps and attention on the night shift</h1>
<p>Tiredness peaks in the last hours of a night shift. The trial enrolled 240 nurses from four hospital wards.</p>
<p style="break-before: page">Attention was tested at dawn. {FINDING} Coffee intake was similar in all groups.</p>
"""
PILOT = b"# Napping and night sleep\n\nAfternoon naps did not make it harder for students to fall asleep at night."
DRAFT = f"""# Naps at work

{FINDING[:-1]} [1]. Afternoon naps made it harder for students to fall asleep at night [2].
Nap rooms pay for themselves within two years [@scan]. The trial enrolled 240 nurses from four hospital wards [9].

## References

1. Harbourview Sleep Unit (2021). Short naps and attention on the night shift.
2. Eastwold Memory Laboratory (2020). Napping and night sleep.
"""


def printed(browser, html):
    page = browser.new_page()
    page.set_content(html)
    pdf = page.pdf()
    page.close()
    return pdf


def test_upload_audit_read_the_evidence_see_the_matching_and_reload(app, browser):
    page = app.page
    app.create_project("Naps")
    app.upload({"trial.pdf": printed(browser, TRIAL), "pilot.md": PILOT, "scan.pdf": b"%PDF-1.7 cut short"})
    expect(page.locator(".cp-source .cp-good")).to_have_count(2)
    expect(page.get_by_role("alert").filter(has_text="scan.pdf")).to_be_visible()

    app.go_to("Review")
    app.upload({"draft.md": DRAFT.encode()})
    backed, evidence = app.sentence("20-minute nap"), page.locator(".st-key-evidence")
    app.wait_for(backed)
    expect(backed).to_have_attribute("data-verdict", "supported")
    expect(app.sentence("Afternoon naps")).to_have_attribute("data-verdict", "contradicted")
    expect(app.sentence("Nap rooms")).to_have_attribute("data-verdict", "unchecked")

    backed.click()
    expect(evidence.locator("mark").first).to_contain_text(FINDING)
    expect(evidence).to_contain_text("page 2")

    page.get_by_role("link", name="See this sentence's matching").click()
    answer = page.locator(".cp-answer")
    app.wait_for(answer)
    expect(answer).to_contain_text(FINDING)
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    page.reload()
    expect(answer).to_contain_text(FINDING)
    page.get_by_role("tab", name="Whole draft").click()
    expect(page.locator(".js-plotly-plot .heatmaplayer image")).to_be_visible()

    app.go_to("Review")
    page.reload()
    expect(backed).to_have_attribute("aria-pressed", "true")
    expect(evidence.locator("mark").first).to_contain_text(FINDING)

    backed.press("ArrowDown")
    expect(evidence).to_contain_text("Contradicted")
    expect(app.sentence("Afternoon naps")).to_be_focused()
    page.locator(".cp-chips button", has_text="Contradicted").click()
    expect(page.locator(".cp-sentence:not(.cp-dimmed)")).to_have_count(1)

    app.press("Tie them")
    app.reference("No reference").get_by_role("combobox").click()
    page.get_by_role("option", name="trial ·").click()
    expect(page.get_by_text("Out of date: the citation links changed")).to_be_visible()
    app.press("Audit again")
    page.get_by_text("Verdicts", exact=True).click()
    expect(app.sentence("240 nurses")).to_have_attribute("data-verdict", "supported")


def test_cite_then_audit_download_and_delete_with_markup_kept_as_text(app):
    page, name = app.page, "<img src=x> **Naps** $1$"
    app.create_project(name)
    app.paste("source", f"{FINDING} Coffee intake was similar in all groups.")
    expect(page.locator(".cp-source .cp-good")).to_be_visible()
    app.go_to("Review")
    app.paste("draft", f"{FINDING} Volcanoes <img src=x> cost $3~5$ billion a year.")
    app.press("Cite, then audit")
    app.wait_for(app.sentence("20-minute nap"))
    expect(app.sentence("20-minute nap")).to_have_attribute("data-verdict", "supported")
    expect(app.sentence("Volcanoes <img src=x> cost $3~5$ billion")).to_have_attribute("data-verdict", "uncited")
    expect(page.locator(".cp-project")).to_have_text(name)

    with page.expect_download() as download:
        app.press("Download cited draft")
    assert re.search(r"nurses ?\[1\]", download.value.path().read_text(encoding="utf-8"))

    page.goto("/")
    row = page.locator("[class*=st-key-card-]", has_text=name)
    row.get_by_role("button", name="Delete").click()
    app.press("Delete for good")
    expect(row).to_have_count(0)
