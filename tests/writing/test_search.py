"""OpenAlex, played by a local server that follows its documented API."""

import logging

import pytest

from engine.core.openalex import SearchError
from engine.core.progress import silent
from engine.core.settings import SearchSettings
from engine.writing.openalex import search
from tests.support.library import audit, repair
from tests.support.servers import Raw

ROOFS, SHIFTS = "Green roofs retained 60% of the rain.", "Night work was associated with hypertension."


def found(server, results=2):
    return list(search("green roofs", SearchSettings(address=server.address, results=results), silent))


def test_pages_are_followed_past_null_abstracts_and_retractions(openalex_server):
    for _ in range(4):
        openalex_server.add("No abstract", None)
    openalex_server.add("Retracted", ROOFS, is_retracted=True)
    openalex_server.add(
        "Rain on <i>green</i>\nroofs", "The roofs kept the rain.", authorships=[{"author": {"display_name": "Bo Lee"}}]
    )
    openalex_server.add(None, ROOFS, doi=None, publication_year=None, authorships=None)
    openalex_server.add("One too many", ROOFS)
    first, second = found(openalex_server)
    document = first.document
    assert (first.id, second.id, document.title, document.doi) == ("W6", "W7", "Rain on green roofs", "10.5555/6")
    assert ([s.text for s in document.body], document.authors, document.abstract_only) == (
        ["The roofs kept the rain."],
        ("Lee",),
        True,
    )
    assert [request.query["cursor"] for request in openalex_server.requests] == ["*", "at-4"]


def test_no_page_is_larger_than_the_api_allows_and_the_last_ends_the_search(openalex_server):
    for _ in range(120):
        openalex_server.add("Roofs", ROOFS)
    assert len(found(openalex_server, results=200)) == 120


def test_a_rate_limit_is_waited_out_and_the_key_is_sent_but_not_logged(openalex_server, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("OPENALEX_API_KEY", "not-a-real-key")
    openalex_server.add("Roofs", ROOFS)
    openalex_server.queue = [Raw(429, headers={"Retry-After": "0"}), Raw(403)]
    assert len(found(openalex_server, results=1)) == 1
    assert [request.query["api_key"] for request in openalex_server.requests] == ["not-a-real-key"] * 3
    assert "not-a-real-key" not in caplog.text


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (Raw(429), "rate limit"),
        (Raw(500), "HTTP 500"),
        (Raw(401), "refused the key"),
        (Raw(body="<html>"), "not be read"),
    ],
)
def test_each_fault_has_its_message(openalex_server, response, words):
    openalex_server.queue = [response] * 4
    with pytest.raises(SearchError, match=words):
        found(openalex_server)


def test_openalex_is_asked_only_when_turned_on_and_the_library_has_nothing(openalex_server):
    openalex_server.add("Rain on green roofs", ROOFS)
    on = {"openalex": True, "address": openalex_server.address}
    assert repair(ROOFS, [SHIFTS], search=on | {"openalex": False}).repairs[0].deletes
    assert repair(ROOFS, [ROOFS], search=on).text == f"{ROOFS[:-1]} [1]."
    assert not openalex_server.requests

    result = repair(ROOFS, [SHIFTS], search=on)
    assert result.text == f"{ROOFS[:-1]} [1].\n\nReferences\n\n[1] Rain on green roofs. doi:10.5555/1. (W1)"
    assert [(claim.verdict, claim.citations) for claim in result.claims] == [("supported", ("W1",))]
    assert {request.query["search"] for request in openalex_server.requests} == {"green roofs retained rain"}


def test_a_dead_search_is_told_once_and_the_other_repairs_are_kept(openalex_server):
    openalex_server.close()
    draft = f"Owls hunt mice at night. Bats hunt moths at dusk. {ROOFS}"
    result = repair(draft, [ROOFS], search={"openalex": True, "address": openalex_server.address})
    assert result.text == f"{draft[:-1]} [1]."
    assert ["cannot be reached" in warning for warning in result.warnings] == [True]


def test_an_abstract_that_is_silent_accuses_no_claim():
    claims = audit(
        f"Owls hunt mice at night [1]. {ROOFS[:-1]} [1].", [f"---\nabstract_only: true\n---\n\n{ROOFS}"]
    ).claims
    assert [(claim.verdict, claim.reason) for claim in claims] == [("unchecked", "abstract_only"), ("supported", None)]
