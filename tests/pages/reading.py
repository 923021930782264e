"""Reading what a page shows."""

import json


def html(app):
    assert not app.exception
    return "".join(element.proto.body for element in app.get("html") if not element.proto.body.startswith("<style"))


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def component_data(app, name=""):
    """That of the first component with this in its name."""
    return next(json.loads(c.proto.json) for c in app.get("bidi_component") if name in c.proto.component_name)


def links(app):
    """The query string of each link, by its label."""
    return {link.proto.label: link.proto.query_string for link in app.get("page_link")}
