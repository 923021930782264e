import pytest

from engine.audit.existence import with_listings
from engine.core.progress import silent
from engine.core.settings import SearchSettings
from engine.documents import read_text
from tests.support.library import audit, sources_of
from tests.support.servers import Raw

ROOFS = "Green roofs retained most of the rain"
DRAFT = f"""{ROOFS} [1]. Secret words here [2-5].

References

[1] Ames B. Rain retention by urban green roofs. 2020. doi:10.5555/1. (roofs)
[2] Bell C. Street trees and summer pavement heat. Cities. 2020.
[3] Cole D. Wind turbines and migrating forest bats. 2020. doi:10.5555/2
[4] Diaz E. An invented study about lunar gardening methods. 2020. doi:10.5555/99
[5] Leaflet.
[6] Fox G. Street trees and summer pavement heat. 2020.
"""


@pytest.fixture
def checked(openalex_server):
    openalex_server.add("RETRACTED: Rain retention by urban green roofs", "", is_retracted=True)
    openalex_server.add("Street trees and summer pavement heat", "")

    def check(on=True):
        settings, texts = SearchSettings(check_references=on, address=openalex_server.address), {"roofs": f"{ROOFS}."}
        return with_listings(audit(DRAFT, texts), read_text(DRAFT), sources_of(texts), settings, silent)

    return check


def test_nothing_is_sent_unless_it_is_turned_on(checked, openalex_server):
    assert {tie.listing for tie in checked(on=False).ties} == {None} and not openalex_server.requests


def test_each_reference_is_listed_and_a_retraction_warns(checked, openalex_server):
    report = checked()
    listings = [tie.listing for tie in (*report.ties, *report.never_cited)]
    assert listings == ["retracted", "found", "other_work", "not_found", "unknown", "found"]
    assert report.claims[0].verdict == "supported" and "retracted" in report.claims[0].warnings[0]
    assert "retracted" in report.warnings[0] and "ecret" not in str(openalex_server.requests)
    asked = len(openalex_server.requests)
    assert checked() == report and len(openalex_server.requests) == asked


@pytest.mark.parametrize("reply", [Raw(500), Raw(404), Raw(429), Raw(body="<html>"), Raw(body={"results": 3})])
def test_a_failed_look_up_is_unknown(checked, openalex_server, reply):
    openalex_server.queue = [reply] * 10
    report = checked()
    assert {tie.listing for tie in report.ties} == {"unknown"} and "unknown" in report.warnings[0]
    assert len(openalex_server.requests) <= 4
