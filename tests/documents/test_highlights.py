import io

import pytest
from PIL import Image

from engine.core.document import Passage
from engine.documents import read_bytes
from engine.documents.pdf.highlights import highlights_of, picture_of
from tests.support.pdfs import HEIGHT, WIDTH, build_pdf, column, prose_pdf

FILLER = [f"The ward kept record number {number} in a box." for number in range(12)]


def marked(data, words):
    document = read_bytes("paper.pdf", data)
    sentence = next(sentence for sentence in reversed(document.sentences) if words in sentence.text)
    return highlights_of(data, document, Passage("paper", sentence.text, sentence.start, sentence.end, sentence.page))


def baseline(highlight):
    return pytest.approx(highlight.bottom * HEIGHT, abs=4)


def test_a_sentence_is_followed_over_a_hyphen_and_into_the_next_column():
    left = column([*FILLER, "Nobody left. Short naps improved the atten-", "tion of all the nurses who worked on the"])
    right = column(["night shift. Coffee had no effect at all on it.", *FILLER], x=320)
    first, second, third = marked(build_pdf([[*right, *left]]), "Short naps")
    assert (baseline(first), baseline(second), baseline(third)) == (264, 276, 120)
    assert first.left * WIDTH > 115 and second.left * WIDTH == pytest.approx(72, abs=2)
    assert third.left * WIDTH == pytest.approx(320, abs=2) and third.right * WIDTH < 370


def test_a_sentence_is_followed_onto_the_next_page():
    data = build_pdf([column([*FILLER, "Short naps improved the attention of all of the"]), column(["nurses there."])])
    assert [highlight.page for highlight in marked(data, "Short naps")] == [1, 2]


def test_of_two_like_sentences_the_quoted_one_is_marked():
    [highlight] = marked(build_pdf([column(["No effect was found.", *FILLER, "No effect was found."])]), "No effect")
    assert baseline(highlight) == 120 + 13 * 12


def test_words_that_are_not_on_the_page_get_no_highlight():
    data = prose_pdf("The trial ran for a year.")
    passage = Passage("paper", "Volcanoes cost billions.", 0, 24, 1)
    assert highlights_of(data, read_bytes("paper.pdf", data), passage) == []


def test_a_page_is_drawn_in_its_own_shape():
    picture, shape = picture_of(prose_pdf("The trial ran for a year."), 1)
    darkest, _ = Image.open(io.BytesIO(picture)).convert("L").getextrema()
    assert shape == pytest.approx(WIDTH / HEIGHT, abs=0.01) and darkest < 80
