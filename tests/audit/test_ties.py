from dataclasses import replace

import pytest

from engine.audit.ties import tie_citations
from engine.core.document import Source
from engine.documents import read_text


def paper(name, title="", **metadata):
    return Source(name, replace(read_text("Rates fell."), title=title, **metadata))


def tied(draft, *sources, links=None):
    return {key: tie.source for key, tie in tie_citations(read_text(draft), sources, links or {}).items()}


def listing(*entries):
    return "Rates fell [1].\n\nReferences\n\n" + "\n\n".join(entries)


def test_a_doi_outranks_a_title_and_an_id():
    draft = listing("[1] Ames B. Sleep and memory in nurses. Sleep. 2019. https://doi.org/10.1000/ABC.")
    sources = paper("1"), paper("by-title", "Sleep and memory in nurses"), paper("by-doi", doi="10.1000/abc")
    assert tied(draft, *sources) == {"1": "by-doi"}
    assert tied(draft, *sources[:2]) == {"1": "by-title"}
    assert tied(draft, *sources[:1]) == {"1": "1"}
    assert tied(draft, *sources, links={"1": "by-title"}) == {"1": "by-title"}


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        ("Ames, B. (2019). SLEEP AND MEMORY: a follow–up. Sleep, 4, 1-9.", "Sleep and memory - A follow-up"),
        ("B. Ames, “Sleep and memory,” Sleep, 2019.", "Sleep and memory"),
        ("张伟. 睡眠與記憶的關係[J]. 心理学报, 2019.", "睡眠与记忆的关系"),
    ],
)
def test_a_title_matches_whatever_its_case_and_punctuation(entry, title):
    assert tied(listing(f"[1] {entry}"), paper("x", title), paper("y", "Another matter entirely")) == {"1": "x"}


def test_a_part_of_a_title_is_no_match():
    assert tied(listing("[1] Ames B. Sleep and memory in rats. 2019."), paper("x", "Sleep and memory")) == {"1": None}


def test_an_id_is_overruled_by_a_different_doi():
    assert tied(listing("[1] Ames B. Sleep. 2019. doi:10.1000/a"), paper("1", doi="10.1000/b")) == {"1": None}


def test_keys_find_ids_and_authors():
    sources = paper("Kim_2019"), paper("download (3)", authors=("Diaz", "Lo"), year=2020)
    assert tied("Rates fell [@kim2019]. Costs rose (Diaz & Lo, 2020).", *sources) == {
        "kim2019": "Kim_2019",
        "diaz2020": "download (3)",
    }


def test_upload_order_means_nothing():
    assert tied("Rates fell [1].", paper("only")) == {"1": None}


def test_a_choice_between_two_is_asked_about():
    twins = [paper(name, authors=("Diaz",), year=2020) for name in ("a", "b")]
    tie = tie_citations(read_text("Costs rose (Diaz, 2020)."), twins, {})["diaz2020"]
    assert (tie.source, tie.how) == (None, "it could mean a or b")
