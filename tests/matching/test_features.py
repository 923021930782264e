import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.documents import read_text
from engine.matching.features import KeywordIndex, lexical_feature
from engine.matching.index import distinct_keywords
from engine.matching.passages import MAX_WORDS, sentences_of, windows_of
from engine.matching.shelf import Shelf
from engine.text.words import keywords, length_in_words
from tests.support.library import sources_of
from tests.support.models import ScriptedModels

prose = st.lists(
    st.sampled_from(["roofs", "Rain", "not", "2", "降雨", "屋顶", "。", ". ", ", ", " ", "\n\n", "[1]"]), max_size=200
)


def candidates(sentence, texts, shortlist=100):
    return Shelf(sources_of(texts), ScriptedModels()).candidates(sentence, shortlist)


def test_an_average_passage_with_each_keyword_once_scores_one():
    assert KeywordIndex([["a", "b"], ["a", "c"], ["d", "b"]]).keyword_feature(["a", "b"]) == pytest.approx(
        [1, 0.5, 0.5]
    )


def test_keywords_score_on_the_smallest_library():
    assert list(KeywordIndex([["a"], ["b"]]).keyword_feature(["a"])) == [1, 0]
    assert KeywordIndex([["a"]]).keyword_feature(["a", "unseen"]) == pytest.approx([0.5])


def test_lexical_is_the_share_of_words_and_pairs():
    assert lexical_feature("green roofs cool", "Roofs cool streets.") == pytest.approx((2 + 1) / (3 + 2))
    assert lexical_feature("屋顶降温", "屋頂漏水") == pytest.approx((2 + 1) / (4 + 3))


def test_keywords_keep_negations_and_numbers_and_ignore_spelling():
    assert keywords("It didn't randomise 1,200 tumours")[-4:] == keywords("not randomized 1200 tumors")
    assert {"not", "1200"} < set(keywords("not randomized 1200 tumors"))
    assert keywords("長期吸煙") == keywords("长期吸烟") != ()


def test_a_large_library_is_cut_to_a_shortlist_that_keeps_the_best():
    found = candidates(
        "Green roofs hold rain.", [f"Street {n} has trees." for n in range(40)] + ["Roofs hold rain."], 10
    )
    assert len(found) <= 10
    assert max(found, key=lambda candidate: candidate.features.total).passage.source == "41"


def test_a_reference_list_has_no_passages():
    found = candidates(
        "Caffeine improves memory.", ["We slept.\n\nReferences\n\n1. Ames B. Caffeine improves memory. 2015."]
    )
    assert [candidate.passage.text for candidate in found] == ["We slept."]


def test_another_language_has_no_keyword_or_lexical_signal():
    [found] = candidates("HIV spreads.", ["HIV会通过血液传播。"])
    assert (found.cross_language, found.features.keyword, found.features.lexical) == (True, 0, 0)


@given(prose)
def test_passages_are_verbatim_and_fit_the_embedder(parts):
    document = read_text("Start " + "".join(parts))
    for _, excerpt in windows_of(sentences_of("a", document), document):
        assert document.text[excerpt.passage.start : excerpt.passage.end] == excerpt.passage.text
        assert length_in_words(excerpt.wording) <= MAX_WORDS + 2


@given(prose, prose)
def test_features_lie_between_zero_and_one(sentence, source):
    for candidate in candidates("".join(sentence), ["Start " + "".join(source)]):
        features = candidate.features
        assert all(0 <= value <= 1 for value in (features.semantic, features.keyword, features.lexical))


@given(st.lists(prose, min_size=1, max_size=4), prose)
def test_the_sparse_index_scores_and_shortlists_as_bm25_over_every_passage_does(texts, sentence):
    sources, wording = sources_of(["Start " + "".join(parts) for parts in texts]), "".join(sentence[:8])
    windows = [w for s in sources for _, w in windows_of(sentences_of(s.id, s.document), s.document)]
    scores = KeywordIndex([keywords(window.wording) for window in windows]).keyword_feature(distinct_keywords(wording))
    plain = {window.passage: score for window, score in zip(windows, scores, strict=True)}
    found = Shelf(sources, ScriptedModels()).candidates(wording, 4)
    assert all(c.cross_language or c.features.keyword == pytest.approx(plain[c.passage]) for c in found)
    best = sorted((plain[candidate.passage] for candidate in found), reverse=True)
    assert best[:2] == pytest.approx(sorted(scores, reverse=True)[:2])
