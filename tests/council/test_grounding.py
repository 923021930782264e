import pytest

import engine
from engine.audit.report import Verdict
from engine.core.settings import Settings
from engine.council.grounding import grounded
from engine.council.loop import convene, deliberate
from engine.council.run import Status
from engine.council.statements import statement_of
from engine.export.council_files import council_draft
from tests.support.councils import QUESTION, council_of
from tests.support.models import ScriptedModels


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("What are the known effects of short naps?", "Improves Attention", "Short naps improve attention."),
        ("What are the side effects of aspirin?", "GI Bleeding", "Aspirin leads to GI bleeding."),
        ("What are the effects of naps?", "Naps may reduce fatigue", "Naps may reduce fatigue."),
        ("What are the causes of fatigue?", "Long shifts", "Long shifts cause fatigue."),
        ("What reduces stress levels in nurses?", "Yoga", "Yoga reduces stress levels in nurses."),
        ("Which countries border Brazil?", "Peru", "Peru borders Brazil."),
        ("Which diseases does smoking lead to?", "COPD", "Smoking leads to COPD."),
        ("Which factors are associated with obesity?", "Poor sleep", "Poor sleep is associated with obesity."),
        ("What are the noble gases?", "Neon", "Neon is one of the noble gases."),
        ("List the moons of Mars.", "Phobos", "Phobos is one of the moons of Mars."),
        ("Who wrote about it?", "Kim", "Kim wrote about it."),
        ("Noble gases", "Neon", "Noble gases: Neon."),
        ("哪些国家与中国接壤？", "越南", "越南与中国接壤。"),
        ("午睡有哪些好处？", "缓解疲劳", "午睡会缓解疲劳。"),
        ("吸烟的危害有哪些？", "肺癌", "吸烟会导致肺癌。"),
        ("太阳系有哪些行星？", "火星", "太阳系的行星包括火星。"),
    ],
)
def test_an_answer_as_a_sentence(question, answer, statement):
    assert statement_of(question, answer) == statement


def checked(question, reply, texts, models):
    sources = [engine.Source(name, engine.read_text(text)) for name, text in texts.items()]
    *_, run = deliberate(convene(question, ["a", "b"], Settings()), council_of({"a": reply, "b": reply}))
    return grounded(run, sources, models, Settings()), sources


def test_effects_are_cited_and_audited_and_review_agrees(real_models):
    texts = {
        "trial": "Short naps reduced fatigue in nurses. Short naps did not improve attention.",
        "survey": "Short naps were associated with lower blood pressure.",
    }
    reply = "- Reduced fatigue\n- Improved attention\n- Lower blood pressure\n- Increased productivity [1]"
    run, sources = checked("What are the effects of short naps?", reply, texts, real_models)
    assert [(a.claim.verdict, a.claim.citations, run.status(a)) for a in run.answers] == [
        (Verdict.SUPPORTED, ("trial",), Status.VERIFIED),
        (Verdict.CONTRADICTED, ("trial",), Status.CONTRADICTED),
        (Verdict.OVERSTATED, ("survey",), Status.VERIFIED),
        (Verdict.UNSUPPORTED, (), Status.VERIFIED),
    ]
    assert [answer["verified"] for answer in engine.to_json(run)["answers"]] == [True, True, True, False]
    report = engine.audit_citations(council_draft(run, sources), sources)
    assert [claim.verdict for claim in report.claims] == ["supported", "overstated", "uncited", "contradicted"]


def test_a_judge_that_cannot_load_loses_no_answer():
    def offline(*_):
        raise engine.ModelError("No download.")

    run, _ = checked(QUESTION, "Peru, Chile", {"atlas": "Peru borders Brazil in the west."}, ScriptedModels(offline))
    assert [answer.claim.verdict for answer in run.answers] == ["unchecked"] * 2
    assert run.notes == ("Not all answers were checked against the library. No download.",)


def test_a_rival_answer_in_the_library_is_no_denial(real_models):
    texts = {"atlas": "Peru borders Brazil. Chile does not border Brazil."}
    run, _ = checked("Which countries border Brazil?", "Peru, Chile, Guyana", texts, real_models)
    assert [answer.claim.verdict for answer in run.answers] == ["supported", "contradicted", "unsupported"]


@pytest.mark.parametrize(
    ("question", "reply"),
    [("午睡有哪些好处？", "缓解疲劳、改善情绪"), ("What are the effects of naps?", "Reduced fatigue, Better mood")],
)
def test_a_chinese_source(question, reply, real_models):
    run, _ = checked(question, reply, {"bus": "本研究招募了公交司机。午睡可以缓解疲劳。"}, real_models)
    assert [answer.claim.citations for answer in run.answers] == [("bus",), ()]
