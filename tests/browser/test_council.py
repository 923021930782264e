"""A council in a real browser, against a local server that answers one call at a time."""

import csv
import json
import threading

from playwright.sync_api import expect

from engine.core.settings import parse_settings
from engine.workspace.originals import Original
from tests.support.councils import QUESTION

REPLIES = {"a": "Peru, Bolivia, Chile", "b": "- Peru\n- Chile\n- <b>Guyana</b>", "c": '["Peru", "Bolivia", "=Spain"]'}


def test_watch_pause_resume_reload_replay_export_and_review(app, workspace, chat_server):
    page, allowed = app.page, threading.Semaphore(0)
    chat_server.reply = lambda body: allowed.acquire(timeout=300) and REPLIES[body["model"]]
    project = workspace.create("Borders")
    project.library.add(Original("atlas.txt", b"Peru borders Brazil. Chile does not border Brazil."))
    connections = [{"model": f"openai/{name}", "address": f"{chat_server.address}/v1"} for name in REPLIES]
    project.save_settings(parse_settings({"llm": {"connections": connections}}))

    def charted(rounds):
        expect(page.locator("[class*=st-key-council-timeline] .scatterlayer .point")).to_have_count(rounds)
        weights = "document.querySelector('.st-key-council-exploring .js-plotly-plot')?.data[1].y.length"
        page.wait_for_function(f"{weights} === {rounds + 1}")

    def exported(label):
        with page.expect_download() as download:
            app.press(label)
        return download.value.path().read_text(encoding="utf-8-sig")

    page.goto(f"/council?project={project.project_id}")
    page.get_by_label("Question").fill(QUESTION)
    app.press("Start the council")
    for rounds in (1, 2):
        allowed.release()
        app.wait_for(page.get_by_text(f"Round {rounds + 1} of at most 40"))
        charted(rounds)

    app.press("Pause")
    expect(page.get_by_text("It will pause once this reply is in.")).to_be_visible()
    allowed.release()
    expect(page.get_by_text("Paused.")).to_be_visible()
    page.reload()
    charted(3)
    assert len(chat_server.requests) == 3

    allowed.release(100)
    app.press("Resume")
    app.wait_for(page.locator(".cp-candidate", has_text="Denied by the library"))
    expect(page.locator(".st-key-job")).to_have_count(0)
    page.reload()
    last = len(chat_server.requests)
    charted(last)
    expect(page.locator(".cp-candidate summary", has_text="<b>Guyana</b>")).to_be_visible()

    page.locator(".st-key-council-replay").get_by_role("slider").press("ArrowLeft")
    charted(last - 1)
    app.press("Replay")
    charted(last)
    expect(page.get_by_role("button", name="Hold")).to_have_count(0)
    app.press("Replay")
    replaying = page.get_by_text("as it stood after round")
    expect(replaying).to_be_visible()
    # The notice is drawn first, so the charts may still be those from before the replay.
    expect(replaying).to_have_count(0)
    charted(last)

    app.settle()
    timeline = page.locator("[class*=st-key-council-timeline]")
    timeline.scroll_into_view_if_needed()
    timeline.locator(".scatterlayer .point").first.click(force=True)
    expect(page.locator(".cp-round")).to_contain_text("3 new ÷ 3 returned = 1.00")

    app.press("Export")
    rows = {row["answer"]: row["status"] for row in csv.DictReader(exported("Answers (CSV)").splitlines())}
    assert (rows["Peru"], rows["Chile"], "'=Spain" in rows) == ("verified", "contradicted", True)
    assert len(json.loads(exported("Everything (JSON)"))["rounds"]) == last
    page.keyboard.press("Escape")
    app.press("Open in Review")
    app.wait_for(app.sentence("Chile borders Brazil"))
    expect(app.sentence("Chile borders Brazil")).to_have_attribute("data-verdict", "contradicted")
