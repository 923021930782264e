"""The evidence graph in a real browser: on the sample with the real models, and on given relations."""

from itertools import combinations

from playwright.sync_api import expect

from engine.workspace.results import AUDIT
from tests.pages.relations import LOWERS, RAISES, says, stock

# The canvas has no elements to click, so vis-network is asked where it has drawn a thing.
PLACE_OF = """([kind, words]) => {
  const graph = document.querySelector(".cp-graph")
  const item = graph?.[kind].get().find(item => item.title.firstChild.textContent.includes(words))
  if (!item) return null
  const drawn = graph.network.body[kind][item.id]
  return graph.network.canvasToDOM(kind === "edges" ? drawn.edgeType.getPoint(0.5) : drawn)
}"""
BOXES = """() => {
  const graph = document.querySelector(".cp-graph")
  return graph?.nodes.length && graph.nodes.getIds().map(id => graph.network.getBoundingBox(id))
}"""


def point_at(app, kind, words):
    """Move the mouse onto an edge or a node, and return where that is on the canvas."""
    app.settle()
    position = app.page.wait_for_function(PLACE_OF, arg=[kind, words]).json_value()
    app.page.locator(".cp-stage canvas").hover(position=position)
    return position


def click(app, kind, words):
    app.page.locator(".cp-stage canvas").click(position=point_at(app, kind, words))


def test_follow_an_overstated_claim_to_its_edge_and_click_a_disputed_one(app, workspace):
    page, panel = app.page, app.page.locator(".st-key-sticky-graph")
    page.goto("/")
    app.press("Open the sample project")
    claim = app.sentence("Regular napping lowers blood pressure")
    app.wait_for(claim)
    expect(page.locator(".st-key-job")).to_have_count(0, timeout=900_000)
    reasons = {claim.reason for claim in workspace.find("sample").result(AUDIT).value.claims}
    assert {"strength", "temporal_as_causal", "scope"} <= reasons

    claim.click()
    expect(page.locator(".cp-cues")).to_contain_text(["lowers", "associated"])
    app.settle()
    page.get_by_role("link", name="See its edge in the graph").click()
    expect(panel).to_contain_text("Regular napping was associated with lower blood pressure in office workers.")
    panel.get_by_role("link", name="Open in Review").click()
    expect(claim).to_have_attribute("aria-pressed", "true")

    app.go_to("Evidence graph")
    expect(panel).to_contain_text("Two papers differ in direction")
    click(app, "edges", "had no effect on attention")
    quotation = panel.locator("blockquote")
    expect(quotation).to_have_text("Short naps did not improve attention in day-shift warehouse staff.")
    page.reload()
    expect(panel).to_contain_text("Disputed")


def test_markup_stays_text_on_the_canvas_and_in_its_tooltips(app, workspace):
    page, markup = app.page, '<a href="x"><img src=x onerror=boom()>'
    relations = says("a", markup, RAISES, "constructor"), says("a", "<b>salt</b>", LOWERS, "constructor")
    page.goto(f"/evidence_graph?project={stock(workspace.create('Markup'), *relations).project_id}")
    tooltip, panel = page.locator(".vis-tooltip"), page.locator(".st-key-sticky-graph")
    for kind, words in (("nodes", markup), ("edges", "<b>salt</b> lowered")):
        point_at(app, kind, words)
        expect(tooltip).to_contain_text(words)
        expect(tooltip.locator("a, img, b")).to_have_count(0)

    click(app, "edges", markup)
    expect(panel.locator("blockquote")).to_have_text(relations[0].passage.text)
    expect(panel.locator("a, img")).to_have_count(0)
    click(app, "nodes", "<b>salt</b>")
    expect(panel.get_by_role("heading")).to_have_text("<b>salt</b>")

    app.press("Export")
    with page.expect_download() as download:
        app.press("Edges (CSV)")
    assert '"<b>salt</b>","constructor","opposite"' in download.value.path().read_text(encoding="utf-8-sig")


def test_a_large_library_opens_on_events_that_do_not_overlap(app, workspace):
    tangle = (says(f"s{n % 5}", f"a cause, number {n % 40}", RAISES, f"an effect {n % 53}") for n in range(400))
    app.page.goto(f"/evidence_graph?project={stock(workspace.create('Large'), *tangle).project_id}")
    boxes = app.page.wait_for_function(BOXES).json_value()
    assert 12 <= len(boxes) <= 24
    for a, b in combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
