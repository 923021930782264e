import csv
import io

from engine.documents import read_text
from engine.export.council_files import answers_csv, council_draft, rounds_csv
from tests.support.councils import finished, played

HOSTILE = ["=HYPERLINK(A1)", "@SUM(1)", "秘鲁", "<img src=x>", "Peru [3] of course", "# Chile"]


def rows(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_answers_have_a_column_for_each_model():
    run, _ = played({"a": "Peru, Chile", "b": "peru, Spain", "c": "None"}, "a explore, b verify")
    columns = ("answer", "status", "votes", "vote of a", "vote of b", "vote of c")
    assert [[row[name] for name in columns] for row in rows(answers_csv(run))] == [
        ["Peru", "verified", "2", "yes", "yes", ""],
        ["Chile", "pending", "1", "yes", "no", ""],
        ["Spain", "pending", "1", "", "yes", ""],
    ]


def test_a_model_s_words_stay_text():
    run = finished(dict.fromkeys(["=a", "b"], "".join(f"- {answer}\n" for answer in HOSTILE)))
    assert [row["answer"] for row in rows(answers_csv(run))] == ["'=HYPERLINK(A1)", "'@SUM(1)", *HOSTILE[2:]]
    assert len(rows(rounds_csv(run))) == len(run.rounds)
    assert not any(cell.startswith(tuple("=+-@")) for row in rows(rounds_csv(run)) for cell in row.values())
    draft = read_text(council_draft(run, []))
    assert "\\<img" in draft.text
    assert len(draft.body) == len(HOSTILE)
    assert not any(sentence.markers for sentence in draft.body)
