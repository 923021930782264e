from hypothesis import given
from hypothesis import strategies as st

from engine.core.document import Passage
from engine.core.judgement import Judgement
from engine.core.settings import GateSettings, MatchingSettings
from engine.matching.decide import decide
from engine.matching.gate import judge_matches
from engine.matching.trace import Candidate, Features, Measured, Outcome

BACKS, DENIES, SILENT = Judgement(0.9, 0.05, 0.05), Judgement(0.05, 0.9, 0.05), Judgement(0.02, 0.03, 0.95)


def candidate(source, score, judgement=BACKS, covers="ab", cross_language=False):
    passage = Passage(source, "text", 0, 4)
    return Candidate(passage, Features(score, score, score), tuple(covers), cross_language, judgement)


def sentence(*candidates):
    return Measured("text", 0, 4, tuple("abcd"), candidates)


def outcomes(*candidates, **gates):
    settings = MatchingSettings(gates=GateSettings(**{"margin": 0.1, "new_coverage": 0.35, **gates}))
    return [scored.outcome for scored in decide(sentence(*candidates), settings).ranked]


def test_the_best_of_a_bad_lot_is_not_cited():
    assert outcomes(candidate("a", 0.15), candidate("b", 0.05)) == [Outcome.BELOW_THRESHOLD] * 2


def test_the_margin_keeps_a_close_second_and_drops_a_distant_third():
    close = candidate("a", 0.9), candidate("b", 0.82), candidate("c", 0.7)
    assert outcomes(*close) == [Outcome.CITED, Outcome.CITED, Outcome.OUTSIDE_MARGIN]
    assert outcomes(*close, use_margin=False) == [Outcome.CITED] * 3


def test_the_margin_keeps_a_match_that_covers_another_part_of_the_sentence():
    found = outcomes(candidate("a", 0.9), candidate("b", 0.7, covers="cd"), candidate("c", 0.65, covers="cd"))
    assert found == [Outcome.CITED, Outcome.CITED, Outcome.OUTSIDE_MARGIN]


def test_the_support_gate_stops_what_contradicts_or_only_resembles():
    similar = candidate("a", 0.9, DENIES), candidate("b", 0.89, SILENT), candidate("c", 0.88, None)
    assert outcomes(*similar) == [Outcome.CONTRADICTS, Outcome.NO_SUPPORT, Outcome.NOT_YET_JUDGED]
    assert outcomes(*similar, use_support=False) == [Outcome.CITED] * 3


def test_a_source_is_cited_once_and_a_sentence_has_a_limit():
    found = outcomes(candidate("a", 0.9), candidate("a", 0.89), candidate("b", 0.88), max_sources=1)
    assert found == [Outcome.CITED, Outcome.SAME_SOURCE, Outcome.TOO_MANY_SOURCES]


def test_another_language_is_scored_by_meaning_alone_against_its_own_threshold():
    foreign = Candidate(Passage("zh", "文", 0, 1), Features(0.7, 0, 0), cross_language=True, judgement=BACKS)
    settings = MatchingSettings()
    alone = decide(sentence(candidate("a", 0.95)), settings)
    match = decide(sentence(candidate("a", 0.95), foreign), settings)
    scored = match.ranked[1]
    assert (scored.score, scored.threshold, scored.outcome) == (0.7, settings.threshold.cross_language, Outcome.CITED)
    assert (match.weights, match.threshold) == (alone.weights, alone.threshold)


def test_the_judge_reads_only_what_could_be_cited():
    asked = []

    def judge(passage):
        asked.append(passage.source)
        return SILENT if passage.source == "a" else BACKS

    settings = MatchingSettings(gates=GateSettings(max_sources=1))
    unjudged = sentence(*(candidate(s, score, None) for s, score in zip("abcd", (0.9, 0.89, 0.88, 0.1), strict=True)))
    judged = judge_matches(unjudged, judge, settings)
    assert asked == ["a", "b"]
    assert [scored.candidate.passage.source for scored in decide(judged, settings).having(Outcome.CITED)] == ["b"]


@given(
    st.lists(
        st.builds(
            candidate,
            st.sampled_from("uvwxyz"),
            st.floats(0, 1),
            st.sampled_from([BACKS, DENIES, SILENT, None]),
            st.text("abcd"),
            st.booleans(),
        ),
        max_size=15,
    )
)
def test_whatever_is_cited_reaches_its_threshold_and_has_support(candidates):
    settings = MatchingSettings()
    match = decide(sentence(*candidates), settings)
    cited, scores = match.having(Outcome.CITED), [scored.score for scored in match.ranked]
    assert len(scores) == len(candidates)
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 + 1e-9 for score in scores)
    assert all(scored.score >= scored.threshold and scored.candidate.judgement == BACKS for scored in cited)
    assert len({scored.candidate.passage.source for scored in cited}) == len(cited) <= settings.gates.max_sources
