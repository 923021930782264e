"""Short ways to build sources and run the engine on text."""

from engine.audit.auditing import audit_draft
from engine.audit.citing import cite_draft
from engine.core.document import Source
from engine.core.progress import silent
from engine.core.settings import parse_settings
from engine.documents import read_text
from engine.evidence.survey import topic_graph
from engine.writing.repair import repair_draft
from engine.writing.review import Writer
from engine.writing.topic import Topic
from tests.support.models import ScriptedModels


def sources_of(texts):
    """From a list, the ids are "1", "2" and so on."""
    items = texts.items() if isinstance(texts, dict) else ((str(n), text) for n, text in enumerate(texts, 1))
    return [text if isinstance(text, Source) else Source(name, read_text(text)) for name, text in items]


def audit(draft, texts, models=None, links=None, **settings):
    return audit_draft(read_text(draft), sources_of(texts), models or ScriptedModels(), parse_settings(settings), links)


def cite(draft, texts, models=None, **settings):
    return cite_draft(read_text(draft), sources_of(texts), models or ScriptedModels(), parse_settings(settings))


def repair(draft, texts, models=None, **settings):
    document = read_text(draft) if isinstance(draft, str) else draft
    return repair_draft(document, sources_of(texts), models or ScriptedModels(), parse_settings(settings))


def writer_of(topic, texts, models=None, **settings):
    models, settings, sources = models or ScriptedModels(), parse_settings(settings), sources_of(texts)
    graph = topic_graph(sources, models, settings.graph, silent)
    return Writer(Topic(topic, models), sources, graph, models, settings, silent)


def write(topic, texts, models=None, outline=None, **settings):
    writer = writer_of(topic, texts, models, **settings)
    return list(writer.write(outline or writer.outline()))[-1]
