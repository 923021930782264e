import pytest

from engine.core.errors import InputError
from engine.documents import read_bytes
from tests.support.files import told

PAGE = """<!DOCTYPE html><html><head><title>Sleep and memory in nurses | A Site</title>
<meta name="citation_author" content="Ames, B."><meta name="citation_date" content="2003/04/01">
<meta name="citation_doi" content="10.1000/A"><script>alert("No.")</script></head>
<body><nav>Home page.</nav><main><h1>Sleep and memory in nurses</h1>
<p>Rates fell in 40 m<sup>2</sup> plots<sup><a href="#ref1">1</a><a href="#ref2">2</a></sup>.
Costs <b>rose</b> (<a href="#ref2">2</a>).<span style="display:none">Hidden words.</span>
Pay held<a href="#fn1"><sup>1</sup></a>, as did <code>x[1]</code>.
<table><caption>Deaths</caption><tr><th rowspan=2>Group<th colspan=2>Year<tr><th>Old<th>New<tr><td>A<td>1<td>2</table>
<h2>References</h2><ol><li>Bell B. Tea. 2004. <a href="https://doi.org/10.1000/B">Link</a><li>Cole C. Jam. 2005.</ol>
<section class="footnotes"><ol><li id="fn1">Diaz D. Pay. 2006.<a class="footnote-back" href="#a">↩</a></ol></section>
</main><div>Subscribe now.</div></body></html>"""
ARTICLE = """<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE article PUBLIC "-//NLM//DTD" "absent.dtd" [{entity}]>
<article><front><article-meta><article-id pub-id-type="doi">10.1000/A</article-id>
<title-group><article-title>Sleep &amp; <italic>memory</italic></article-title></title-group>
<contrib-group><contrib contrib-type="author"><name><surname>Müller</surname></name></contrib></contrib-group>
<pub-date><year>2003</year></pub-date><abstract><p>It helps&mdash;a lot.{use}</p></abstract></article-meta></front>
<body><sec><title>Results</title><p>Rates fell [<xref ref-type="bibr" rid="a">1</xref>&ndash;<xref ref-type="bibr"
rid="b">2</xref>] <table-wrap><label>Table 1</label><caption><p>Deaths.</p></caption><table><tr><td>A</td><td>1</td>
</tr></table></table-wrap>in 4<sup><xref ref-type="bibr" rid="b">2</xref></sup>.</p></sec></body>
<back><ref-list><ref id="a"><element-citation><name><surname>Bell</surname><given-names>B</given-names></name>
<article-title>Tea</article-title><year>2004</year></element-citation></ref>
<ref id="b"><mixed-citation>Cole C. Jam. 2005.</mixed-citation></ref></ref-list></back></article>"""


def article(entity="", use=""):
    return read_bytes("a.xml", ARTICLE.format(entity=entity, use=use).encode())


def test_a_web_page():
    document = read_bytes("a.HTML", PAGE.encode())
    assert (document.title, document.authors, document.year) == ("Sleep and memory in nurses", ("Ames",), 2003)
    assert told(document) == [
        ("Rates fell in 40 m² plots [1,2].", "1", "2"),
        ("Costs rose [2].", "2"),
        ("Pay held[^1], as did `x[1]`.", "note-1"),
    ]
    assert told(document, "table") == [("Group | Year | Year",), ("Group | Old | New",), ("A | 1 | 2",)]
    assert [(r.keys[0], r.doi) for r in document.references] == [("1", "10.1000/b"), ("2", None), ("note-1", None)]


def test_a_jats_article():
    document = article()
    assert (document.title, document.authors, document.year) == ("Sleep & memory", ("Müller",), 2003)
    assert told(document) == [("It helps—a lot.",), ("Rates fell [1–2] in 4 [2].", "1", "2")]
    assert told(document, "caption", "table") == [("Table 1 Deaths.",), ("A | 1",)]
    assert [reference.keys for reference in document.references] == [("1", "bell2004"), ("2", "cole2005")]


def test_an_entity_reaches_no_file_and_no_server(tmp_path, openalex_server):
    (secret := tmp_path / "secret.txt").write_text("Private words.")
    for target in (secret.as_uri(), openalex_server.address):
        document = article(f'<!ENTITY own SYSTEM "{target}">', "&own;")
        assert document.text == article().text and "entities" in document.warnings[0]
    assert not openalex_server.requests


def test_entities_that_multiply_are_refused():
    laughs = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(InputError, match="XML"):
        article(laughs, "&e10;")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.xml", "<article><body>", "not well-formed"),
        ("a.xml", "<rss><item>Rates fell.</item></rss>", "not a JATS article"),
        ("a.html", "<html><script>draw()</script></html>", "no text of its own"),
        ("a.html", "<p>Rates fell.</p>" + "<div>" * 5000 + "Costs rose.", "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files(name, text, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(name, text.encode())
