"""What text goes where, in plain words."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from engine.core.errors import ChatError
from engine.core.settings import Connection, Settings
from engine.models.chat.destination import destination_of
from pages.widgets.markup import Html, icon, tag

SENT = {
    "writer": "Failing sentences with their evidence, and a review's topic, headings and source sentences",
    "judge": "Each claim, with a few sentences of each source that it is checked against",
    "extractor": "Nearly every sentence of the sources",
}


def whereabouts(connection: Connection) -> tuple[str, bool]:
    """Where its prompts go, and whether that is this machine."""
    try:
        destination = destination_of(connection)
    except ChatError:
        return "no known provider", False
    return str(destination), destination.stays_here


def sendings(settings: Settings) -> Iterator[tuple[str, bool]]:
    """Each thing that the settings send, and whether it stays on this machine."""
    for role, what in SENT.items():
        if model := getattr(settings.llm, role):
            where, stays = whereabouts(settings.llm.connection(model))
            yield f"{what} will go to {model}: {where}.", stays
    host = urlsplit(settings.search.address).netloc
    if settings.search.check_references:
        yield f"In an audit, the DOI or the title of each reference will go to {host}.", False
    if settings.search.openalex:
        yield f"Up to six words of each claim that the library cannot back will go to {host}.", False


def sending_note(settings: Settings) -> Html:
    lines = list(sendings(settings)) or [("No language model is used, and nothing leaves this machine.", True)]
    rows = (tag("p", "cp-muted", icon("lock" if stays else "cloud_upload"), " ", line) for line, stays in lines)
    return tag("div", "", *rows)
