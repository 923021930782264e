"""Archives and Word files, built in memory."""

import io
import json
import zipfile
from xml.sax.saxutils import escape

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def word_file(body, prologue="", **parts):
    files = {f"word/{name}.xml": f'<{name} xmlns="{WORD}">{xml}</{name}>' for name, xml in parts.items()}
    return zipped(files | {"word/document.xml": f'{prologue}<document xmlns="{WORD}"><body>{body}</body></document>'})


def run(text):
    return f"<r><t>{escape(text)}</t></r>"


def field(code, shown, data=""):
    begin = f'<r><fldChar fldCharType="begin">{f"<fldData>{data}</fldData>" * bool(data)}</fldChar></r>'
    separate, end = (f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("separate", "end"))
    return f"{begin}<r><instrText>{escape(code)}</instrText></r>{separate}{run(shown)}{end}"


def csl_item(family, year, title, **more):
    return {"author": [{"family": family}], "issued": {"date-parts": [[year]]}, "title": title, **more}


def zotero(shown, *items, **cited):
    citation = {"citationItems": [{"itemData": item, **cited} for item in items]}
    return field(f" ADDIN ZOTERO_ITEM CSL_CITATION {json.dumps(citation)} ", shown)


def told(document, *roles):
    """Each sentence's text and citations."""
    return [(s.text, *s.citations) for s in document.sentences if s.role in (roles or ("body",))]
