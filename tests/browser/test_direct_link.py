"""This file sorts first, because its test needs a server that no page has been asked of yet."""

from playwright.sync_api import expect


def test_a_direct_link_to_a_fresh_server_has_the_whole_frame(app):
    app.page.goto("/review")
    expect(app.page.get_by_text("No project is open")).to_be_visible()
    expect(app.page).to_have_title("Review · Citeproof")
    app.go_to("Library")
