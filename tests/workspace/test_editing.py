import pytest

from engine.audit.report import Verdict
from engine.core.errors import InputError
from engine.workspace.editing import edit_claim
from engine.workspace.records import current_record
from tests.support.desk import DRAFT, audit_again, furnished, standing, with_draft


@pytest.fixture
def project(project):
    return furnished(project)


def edit(project, words, text=None, cite=None):
    claim = standing(project, words).claim
    edit_claim(project, current_record(project).draft, claim, claim.text if text is None else text, cite)
    return project.drafts.current().document.text


def test_an_edit_changes_its_sentence_alone_and_gets_a_new_verdict(project):
    assert edit(project, "420", "The trial enrolled\n\n240 nurses [1].") == DRAFT.replace("420", "240")
    assert standing(audit_again(project), "240").verdict is Verdict.SUPPORTED


def test_a_listed_source_is_cited_by_its_number_and_a_new_one_joins_the_list(project):
    assert edit(project, "sofa", cite="survey") == DRAFT.replace("sofa [1]", "sofa [2]")
    text = edit(project, "Coffee", "Bakers rise before dawn.", cite="unused")
    assert "before dawn [3]." in text and "[3] The bakery report" in text
    assert standing(audit_again(project), "Bakers").verdict is standing(project, "sofa").verdict is Verdict.SUPPORTED


def test_no_text_deletes_the_sentence(project):
    assert edit(project, "quiet room", " ") == DRAFT.replace("The wards kept a quiet room [1]. ", "")


def test_a_second_edit_before_the_audit_keeps_the_first(project):
    edit(project, "420", "The trial enrolled all of 240 nurses [1].")
    text = edit(project, "sofa", "Most clerks own a sofa [2].")
    assert "all of 240" in text and "sofa [2]" in text
    with pytest.raises(InputError, match="has been changed since"):
        edit(project, "420", "The trial enrolled nobody [1].")


def test_of_two_like_sentences_the_chosen_one_is_edited(project):
    with_draft(project, "Owls hunt at night [1]. Bats sleep all day [1]. Owls hunt at night [1].")
    record = current_record(project)
    edit_claim(project, record.draft, record.standings[2].claim, "Owls rest [1].")
    assert project.drafts.current().document.text == "Owls hunt at night [1]. Bats sleep all day [1]. Owls rest [1]."


@pytest.mark.parametrize(
    ("text", "cite", "cause"),
    [(None, None, "Nothing was changed"), ("x" * 10_001, None, "10,000"), (None, "z", "removed")],
)
def test_a_refused_edit_makes_no_version(project, text, cite, cause):
    with pytest.raises(InputError, match=cause):
        edit(project, "420", text, cite)
    assert len(project.drafts.versions()) == 1
