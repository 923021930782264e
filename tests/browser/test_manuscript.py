"""A manuscript, its bibliography and files with meaningless names, with nothing prepared."""

from playwright.sync_api import expect

from engine.core.settings import parse_settings
from tests.support.files import zipped
from tests.support.pdfs import prose_pdf, scanned

ROOFS = "Green roofs retained 60% of the rain that fell on them during the second year of the trial."
TRIAL = """<title>Aspirin after a first stroke</title><p>We randomised adults to aspirin or placebo.</p>
<table><tr><th>Group<th>Mortality (%)<tr><td>Aspirin<td>12.4<tr><td>&lt;b&gt;Placebo<td>18.9</table>"""
BIB = """@article{roofs, title={Rain on the green roofs of cities}}
@article{trial, title={Aspirin after a first stroke}, doi={10.5555/1}}
@article{idle, title={A work that nobody cites}}"""
DRAFT = r"""Green roofs retained 60\% of the rain \cite{roofs}.

Mortality was 12.4\% in the aspirin group \cite{trial}. Bats are rare \cite{ghost}."""


def test_from_an_archive_and_a_scan_to_corrected_ties(app, workspace, openalex_server):
    page = app.page
    openalex_server.add("Aspirin after a first stroke", "", is_retracted=True)
    app.create_project("Manuscript")
    project = workspace.find(workspace.summaries()[0].id)
    project.save_settings(parse_settings({"search": {"address": openalex_server.address}}))
    scan = scanned(prose_pdf(ROOFS, title="Rain on the green roofs of cities"))
    app.upload({"all.zip": zipped({"download.pdf": scan, "download (2).html": TRIAL, "refs.bib": BIB})})
    expect(page.get_by_text("a bibliography of 3 works")).to_be_visible()
    app.press("Read with OCR")
    app.wait_for(page.get_by_text("OCR read page 1"))

    app.go_to("Review")
    app.upload({"draft.tex": DRAFT.encode()})
    app.wait_for(app.sentence("Green roofs"))
    expect(app.sentence("Green roofs")).to_have_attribute("data-verdict", "supported")
    app.sentence("Mortality").click()
    expect(page.locator(".cp-quote tr")).to_have_text(["GroupMortality (%)", "Aspirin12.4"])

    app.press("Tie them")
    expect(app.reference("ghost")).to_contain_text("No reference")
    expect(app.reference("nobody cites")).to_contain_text("Never cited")
    assert not openalex_server.requests
    expect(page.locator(".st-key-job")).to_have_count(0)
    page.get_by_text("Check with OpenAlex").click()
    expect(app.reference("10.5555/1")).to_contain_text("Retracted")

    expect(page.locator(".st-key-job")).to_have_count(0)
    app.settle()
    app.reference("green roofs of cities.").get_by_role("combobox").click()
    page.get_by_role("option", name="None of the sources").click()
    expect(app.reference("green roofs of cities.")).to_contain_text("No file")
    assert project.drafts.links(1) == {"roofs": ""}
