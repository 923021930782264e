"""Short ways to build sources and run the engine on text."""

from engine.audit.auditing import audit_draft
from engine.audit.citing import cite_draft
from engine.core.document import Source
from engine.core.settings import parse_settings
from engine.documents import read_text
from tests.support.models import ScriptedModels


def sources_of(texts):
    """From a list, the ids are "1", "2" and so on."""
    items = texts.items() if isinstance(texts, dict) else ((str(n), text) for n, text in enumerate(texts, 1))
    return [text if isinstance(text, Source) else Source(name, read_text(text)) for name, text in items]


def audit(draft, texts, models=None, links=None, **settings):
    return audit_draft(read_text(draft), sources_of(texts), models or ScriptedModels(), parse_settings(settings), links)


def cite(draft, texts, models=None, **settings):
    return cite_draft(read_text(draft), sources_of(texts), models or ScriptedModels(), parse_settings(settings))
