"""The `citeproof` command."""

import argparse
import io
import json
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from engine import api
from engine.arguments import command_line
from engine.audit.report import Claim, is_cleared
from engine.audit.ties import cited_abstracts
from engine.batch import run_batch
from engine.core.cache import Cache
from engine.core.document import Document, Source
from engine.core.errors import CiteproofError, InputError
from engine.core.settings import Settings, load_settings, parse_settings
from engine.council.run import Ending
from engine.council.stopping import ending_in_words
from engine.documents import read_file, read_sources
from engine.documents.files import SeveralDocuments, read_draft
from engine.documents.joining import joined
from engine.documents.sources import read_files
from engine.export.audited_files import AuditedFiles
from engine.export.cache_sizes import cache_sizes
from engine.export.payloads import Payload, to_json
from engine.export.reports import REPORT_SUFFIXES, format_of
from engine.export.terminal import (
    claim_text,
    closing_text,
    council_text,
    document_text,
    graph_text,
    printable,
    repairs_text,
    summary,
)
from engine.export.text_files import check_destination, save, save_text
from engine.launch import serve
from engine.writing.repair import RepairedDraft, Repairs
from engine.writing.trace import Review

FAILED_CLAIMS, UNUSABLE_INPUT, INTERNAL_ERROR, INTERRUPTED = 1, 2, 3, 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = command_line().parse_args(arguments)
    try:
        return _COMMANDS[options.command](options)
    except CiteproofError as error:
        _tell(f"Error: {error}")
        return UNUSABLE_INPUT if isinstance(error, InputError) else INTERNAL_ERROR
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 0
    except Exception as error:
        _tell(f"Internal error: {type(error).__name__}: {error}")
        return INTERNAL_ERROR


def _serve(options: argparse.Namespace) -> int:
    if options.settings:
        raise InputError("--settings is for the commands. The web app keeps its own on its Settings page.")
    return serve(options.port, not options.no_browser)


def _read(options: argparse.Namespace) -> int:
    try:
        document = read_file(options.file, ocr=options.ocr)
    except SeveralDocuments:
        document = joined(read_files([options.file], ocr=options.ocr), options.file.stem)
    _show(to_json(document) if options.json else document_text(document))
    return 0


def _cite(options: argparse.Namespace) -> int:
    settings, draft = _settings(options), _draft(options)
    cited = api.add_citations(draft, _sources(options, draft), settings=settings, progress=_Progress())
    _show(to_json(cited) if options.json else cited.text)
    return 0


def _audit(options: argparse.Namespace) -> int:
    settings, draft = _settings(options), _draft(options)
    for path in options.output:
        check_destination(path, [options.draft, *options.sources, *options.bibliography], REPORT_SUFFIXES)
    sources, links, progress = _sources(options, draft), dict(options.link), _Progress()
    # OpenAlex's warnings join the claims only at the end.
    streams = not (options.json or settings.search.check_references)
    report = api.audit_as_it_goes(draft, sources, links, settings, progress, _show_claim if streams else None)

    def propose() -> Repairs:
        repairs = api.repairs_for(draft, report, sources, links, settings, progress)
        _warn(repairs.warnings)
        return repairs

    for path in options.output:
        save(format_of(path.name).make(AuditedFiles(options.draft, draft, sources, report, settings, propose)), path)
        _tell(f"Saved {path}.")
    for claim in () if streams or options.json else report.claims:
        _show_claim(claim)
    _show(to_json(report) if options.json else closing_text(report))
    _warn(report.warnings)
    sound = all(is_cleared(claim.verdict) for claim in report.claims)
    return FAILED_CLAIMS if options.strict and not sound else 0


def _repair(options: argparse.Namespace) -> int:
    settings, draft = _settings(options), _draft(options)
    check_destination(options.output, [options.draft, *options.sources, *options.bibliography])
    repaired = api.repair_draft(
        draft, _sources(options, draft), links=dict(options.link), settings=settings, progress=_Progress()
    )
    return _deliver(repaired, repairs_text(repaired), options)


def _write(options: argparse.Namespace) -> int:
    settings = _settings(options)
    check_destination(options.output, options.sources)
    review = api.write_review(options.topic, _sources(options), settings=settings, progress=_Progress())
    return _deliver(review, summary(review), options)


def _deliver(result: RepairedDraft | Review, account: str, options: argparse.Namespace) -> int:
    """What needed no model is delivered even where the chosen one could not be used."""
    if options.json or not options.output:
        _show(to_json(result) if options.json else result.text.removesuffix("\n"))
    if options.output:
        save_text(result.text, options.output)
    _tell(account)
    _warn(result.warnings)
    if result.model_unusable:
        raise InputError("The language model could not be used, so this result was made without it.")
    return 0


def _council(options: argparse.Namespace) -> int:
    values = _settings(options).model_dump()
    values["council"] |= {
        name: value for name in ("seed", "max_rounds") if (value := getattr(options, name)) is not None
    }
    settings, sources = parse_settings(values), _sources(options) if options.sources else None
    run = api.run_council(options.question, options.models, sources, settings=settings, progress=_Progress())
    _show(to_json(run) if options.json else council_text(run))
    _warn(run.notes)
    if run.ending is Ending.FAILURE:
        raise InputError(ending_in_words(run))
    return 0


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        _tell(f"Warning: {warning}")


def _graph(options: argparse.Namespace) -> int:
    graph = api.build_graph(_sources(options), settings=_settings(options), progress=_Progress())
    _show(to_json(graph) if options.json else graph_text(graph))
    return 0


def _batch(options: argparse.Namespace) -> int:
    lines, errors = run_batch(options.cases, options.output, _settings(options), _Progress())
    _tell(f"Wrote {lines} results to {options.output}; {errors} of them are errors.")
    return 0


def _cache(options: argparse.Namespace) -> int:
    if options.clear and not Cache().clear():
        raise InputError("The cache's file could not be removed. Try again when no job is running.")
    _show("\n".join(f"{name}: {size}" for name, size in cache_sizes(Cache())))
    return 0


_COMMANDS = {
    None: _serve,
    "read": _read,
    "cite": _cite,
    "audit": _audit,
    "repair": _repair,
    "write": _write,
    "council": _council,
    "graph": _graph,
    "batch": _batch,
    "cache": _cache,
}


def _settings(options: argparse.Namespace) -> Settings:
    settings = load_settings(options.settings) if options.settings else None
    return api.with_writer(settings, getattr(options, "model", None))


def _draft(options: argparse.Namespace) -> Document:
    draft = read_draft(options.draft, ocr=options.ocr)
    _warn([f"{options.draft.name}: {warning}" for warning in draft.warnings])
    return draft


def _sources(options: argparse.Namespace, draft: Document | None = None) -> list[Source]:
    """A draft that lies in the folder of sources must not be its own evidence."""
    if not (options.sources or options.bibliography):
        raise InputError("Give the sources with --sources.")
    for source in read_files(options.bibliography):
        if not (source.document and source.document.is_bibliography):
            raise InputError(
                source.problem or f"--bibliography takes BibTeX, RIS or CSL JSON, and {source.id} is none."
            )
    # An attached bibliography may be a whole library's, so only the abstracts of the cited works are taken from it.
    sources = read_sources(options.sources, ocr=options.ocr, bibliographies=options.bibliography)
    sources = [s for s in sources if not (draft and s.document and s.document.digest == draft.digest)]
    if not sources:
        raise InputError("--sources names no file, apart from the draft itself." if draft else "--sources has no file.")
    for source in sources:
        if not (source.document and source.document.abstract_only):
            _warn([f"{source.id}: {w}" for w in source.document.warnings] if source.document else [str(source.problem)])
    return sources + (cited_abstracts(draft, sources, dict(getattr(options, "link", ()))) if draft else [])


def _show(result: Payload | str) -> None:
    print(printable(result) if isinstance(result, str) else json.dumps(result, ensure_ascii=False, indent=2))


def _show_claim(claim: Claim) -> None:
    # A reader such as `head` may leave early, and the reports and the exit status are still due.
    with suppress(BrokenPipeError):
        print(printable(claim_text(claim)), end="", flush=True)


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


class _Progress:
    """Names each step once. A download also tells every tenth."""

    def __init__(self) -> None:
        self._told: deque[tuple[str, int]] = deque(maxlen=1000)

    def __call__(self, step: str, done: int, total: int) -> None:
        tenth = 10 * done // total if total and step.startswith(("Downloading", "Running")) else 0
        if (step, tenth) not in self._told:
            self._told.append((step, tenth))
            _tell(f"{step}: {done} of {total}" if tenth else f"{step}...")
