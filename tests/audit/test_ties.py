from dataclasses import replace

import pytest

from engine.audit.ties import tie_citations, unused_ties
from engine.core.document import Source
from engine.documents import read_bytes, read_text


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


def bibliography(text, name="refs.bib"):
    return Source("refs", read_bytes(name, text.encode()))


NURSES = "Sleep deprivation and memory in hospital nurses"


@pytest.mark.parametrize(
    ("entry", "state"),
    [
        ("Ames B. Sleep depravation and memory in hospital nurses. Sleep. 2020.", "tied"),
        (f"AMES B, BELL C, et al. {NURSES}[J]. Sleep, 2019, 4(2): 1-9.", "tied"),
        ("Ames B, Bell C. Sleep. 2019;4:1-9.", "tied"),
        ("Ames B. Sleep deprivation and memory in hospital doctors. Sleep. 2019.", "ambiguous"),
        (f"Cole C. {NURSES}: a reply. Sleep. 2019.", "ambiguous"),
        ("Cole C. Something else entirely about hospitals. 2019.", "no_file"),
    ],
)
def test_a_near_miss_is_asked_about(entry, state):
    tie = tie_citations(read_text(listing(f"[1] {entry}")), [paper("x", NURSES, authors=("Ames",), year=2019)], {})["1"]
    assert (tie.state, tie.candidates) == (state, ("x",) * (state == "ambiguous"))


def test_2019a_and_2019b_need_their_titles():
    sources = [paper(name, f"{NURSES} {name}", authors=("Müller",), year=2019) for name in ("here", "abroad")]
    draft = "Rates fell (Muller, 2019a, b)."
    assert tied(draft, *sources) == tied(draft, sources[0]) == {"muller2019a": None, "muller2019b": None}
    draft += f"\n\nReferences\n\nMüller, A. (2019a). {NURSES} abroad.\n\nMüller, A. (2019b). {NURSES} here."
    assert tied(draft, *sources) == {"muller2019a": "abroad", "muller2019b": "here"}


def test_a_bibliography_ties_keys_and_completes_the_drafts_list():
    refs = bibliography(
        f"@article{{a, title={{{NURSES}}}, author={{Ames, B.}}, year=2019, doi={{10.1000/a}}}}\n"
        "@misc{b, title={Costs}, file={PDF:C\\:/papers/download (3).pdf:application/pdf}}\n@misc{c, title={Unused}}"
    )
    sources = refs, paper("x", doi="10.1000/a"), paper("download (3)")
    draft = "Rates fell [@a; @b; @refs] (Ames, 2019)."
    assert tied(draft, *sources) == {"a": "x", "b": "download (3)", "refs": None, "ames2019": "x"}
    assert [tie.key for tie in unused_ties(read_text(draft), sources)] == ["c"]
    assert tied(listing(f"[1] Ames B. {NURSES}. 2019."), *sources) == {"1": "x"}


def test_a_bibliography_settles_nothing_by_chance():
    refs = bibliography(
        "@book{kim2019, title={Handbook of urban ecology}, author={Kim, J.}, year=2019, doi={10.1000/a}}\n"
        "@article{other, title={Costs of things}, author={Kim, J.}, year=2019}"
    )
    sources = refs, paper("x", doi="10.1000/a")
    assert tied("Rates fell [@kim2019].", *sources) == {"kim2019": "x"}
    assert tied("Rates fell (Kim, 2019).", *sources) == {"kim2019": None}
    chapter = "[1] Ames B. Rain retention by green roofs. In: Handbook of urban ecology. 2019."
    assert tied(listing(chapter), *sources) == {"1": None}


def test_a_record_number_is_not_a_citation_number():
    sources = bibliography("TY  - JOUR\nID  - 1\nDO  - 10.1000/a\nER  - ", "refs.ris"), paper("x", doi="10.1000/a")
    assert tied("Rates fell [1].", *sources) == {"1": None} and tied("Rates fell [@1].", *sources) == {"1": "x"}


def test_copies_of_one_work_are_no_choice_and_an_abstract_yields_to_them():
    copies = paper("short", doi="10.1000/a", abstract_only=True), paper("xml", doi="10.1000/a")
    assert tied("Rates fell (doi:10.1000/a).", *copies, paper("pdf", doi="10.1000/a", pages=3)) == {"10.1000/a": "pdf"}


def test_a_marker_can_name_its_own_work():
    sources = paper("x", doi="10.1000/a"), paper("y", url="https://www.example.org/b/"), paper("report")
    draft = "Rates fell [1](https://doi.org/10.1000/a) ([Site](https://example.org/b?utm_source=x))【3†report.pdf】."
    assert list(tied(draft, *sources).values()) == ["x", "y", "report"]


def test_what_lacks_a_file_a_reference_or_a_citation_is_told_apart():
    draft = read_text("Rates fell [1, 9].\n\nReferences\n\n[1] Ames B. Tea. 2019.\n\n[2] Bell C. Jam. 2020.")
    assert [tie.state for tie in tie_citations(draft, [], {}).values()] == ["no_file", "no_reference"]
    assert [tie.key for tie in unused_ties(draft, [])] == ["2"]
