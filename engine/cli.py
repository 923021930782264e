"""The `citeproof` command."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from engine import api
from engine.audit.report import is_cleared
from engine.audit.ties import cited_abstracts
from engine.batch import run_batch
from engine.core.document import Document, Source
from engine.core.errors import CiteproofError, InputError
from engine.core.settings import Settings, load_settings, parse_settings
from engine.council.run import Ending
from engine.council.stopping import ending_in_words
from engine.documents import read_file, read_sources
from engine.documents.files import SeveralDocuments, as_a_draft
from engine.documents.joining import joined
from engine.documents.sources import read_files
from engine.export.audited_files import AuditedFiles
from engine.export.payloads import Payload, to_json
from engine.export.reports import REPORT_SUFFIXES, format_of
from engine.export.terminal import (
    council_text,
    document_text,
    graph_text,
    printable,
    repairs_text,
    report_text,
    summary,
)
from engine.export.text_files import TEXT_SUFFIXES, check_destination, save, save_text
from engine.launch import serve
from engine.writing.repair import RepairedDraft, Repairs
from engine.writing.trace import Review

FAILED_CLAIMS, UNUSABLE_INPUT, INTERNAL_ERROR, INTERRUPTED = 1, 2, 3, 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        return int(options.run(options))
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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="citeproof", description="Cite and audit a draft against its sources. With no command, start the web app."
    )
    parser.add_argument("--version", action="version", version=f"citeproof {version('citeproof')}")
    parser.add_argument("--port", type=int, default=8501, help="the web app's port (default: 8501)")
    parser.add_argument("--no-browser", action="store_true", help="start the web app without opening a browser")
    parser.add_argument("--settings", type=Path, metavar="FILE", help="a TOML file of settings, for a command")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")

    printing, tuning, opening, sourced, linking, wording = (argparse.ArgumentParser(add_help=False) for _ in range(6))
    printing.add_argument("--json", action="store_true", help="print the result as JSON")
    tuning.add_argument("--settings", type=Path, default=argparse.SUPPRESS, metavar="FILE", help="a TOML file")
    sourced.add_argument(
        "--sources",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="PATH",
        help="files, folders or archives",
    )
    sourced.add_argument(
        "--bibliography", type=Path, action="append", default=[], metavar="FILE", help="a .bib, .ris or CSL JSON file"
    )
    opening.add_argument("--ocr", action="store_true", help="read scanned and garbled pages of PDFs with OCR")
    linking.add_argument(
        "--link", type=_link, action="append", default=[], metavar="KEY=SOURCE", help="tie a citation to a source id"
    )
    wording.add_argument("--model", metavar="M", help="a litellm model name, or local/ and a Hugging Face name")
    wording.add_argument("--output", type=Path, metavar="FILE", help=f"save the text as {', '.join(TEXT_SUFFIXES)}")
    judging = [sourced, opening, printing, tuning]

    read = commands.add_parser("read", parents=[opening, printing, tuning], help="show what is read from a file")
    read.add_argument("file", type=Path, metavar="FILE")
    read.set_defaults(run=_read)

    cite = commands.add_parser("cite", parents=judging, help="add citations to a draft")
    cite.add_argument("draft", type=Path, metavar="DRAFT")
    cite.set_defaults(run=_cite)

    audit = commands.add_parser(
        "audit", parents=[*judging, linking], help="check a draft against the sources that it cites"
    )
    audit.add_argument("draft", type=Path, metavar="DRAFT")
    audit.add_argument("--strict", action="store_true", help="exit with 1 when a claim fails or is unchecked")
    audit.add_argument(
        "--output",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help=f"also save a report as {', '.join(REPORT_SUFFIXES)}; can be given several times",
    )
    audit.set_defaults(run=_audit)

    repair = commands.add_parser("repair", parents=[*judging, linking, wording], help="mend a draft's failing claims")
    repair.add_argument("draft", type=Path, metavar="DRAFT")
    repair.set_defaults(run=_repair)

    write = commands.add_parser("write", parents=[*judging, wording], help="write a review of a topic from the sources")
    write.add_argument("topic", metavar="TOPIC")
    write.set_defaults(run=_write)

    council = commands.add_parser(
        "council", parents=[opening, printing, tuning], help="have several models list and check answers"
    )
    council.add_argument("question", metavar="QUESTION")
    council.add_argument(
        "--model", dest="models", action="append", default=[], metavar="M", help="a model's name; give two or more"
    )
    council.add_argument(
        "--sources", type=Path, nargs="+", action="extend", metavar="PATH", help="audit each answer against these"
    )
    council.add_argument("--seed", type=int, metavar="N", help="makes the draws repeatable (default: 0)")
    council.add_argument("--max-rounds", type=int, metavar="N", help="the most calls to make (default: 40)")
    council.set_defaults(run=_council, bibliography=[])

    graph = commands.add_parser("graph", parents=judging, help="list the relations that the sources state")
    graph.set_defaults(run=_graph)

    batch = commands.add_parser("batch", parents=[tuning], help="run many jobs, one for each line of a file")
    batch.add_argument("cases", type=Path, metavar="CASES.jsonl")
    batch.add_argument("--output", type=Path, required=True, metavar="RESULTS.jsonl")
    batch.set_defaults(run=_batch)
    return parser


def _link(text: str) -> tuple[str, str]:
    key, _, source = text.partition("=")
    if not key or "=" not in text:
        raise argparse.ArgumentTypeError("write it as KEY=SOURCE, such as 3=kim2019")
    return key, source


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
    report = api.audit_citations(draft, sources, links=links, settings=settings, progress=progress)

    def propose() -> Repairs:
        repairs = api.repairs_for(draft, report, sources, links, settings, progress)
        _warn(repairs.warnings)
        return repairs

    for path in options.output:
        save(format_of(path.name).make(AuditedFiles(options.draft, draft, sources, report, settings, propose)), path)
        _tell(f"Saved {path}.")
    _show(to_json(report) if options.json else report_text(report))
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


def _settings(options: argparse.Namespace) -> Settings:
    settings = load_settings(options.settings) if options.settings else None
    return api.with_writer(settings, getattr(options, "model", None))


def _draft(options: argparse.Namespace) -> Document:
    draft = as_a_draft(read_file(options.draft, ocr=options.ocr), options.draft.name)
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


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


class _Progress:
    """Names each step once. A download also tells every tenth."""

    def __init__(self) -> None:
        self._told: set[tuple[str, int]] = set()

    def __call__(self, step: str, done: int, total: int) -> None:
        tenth = 10 * done // total if total and step.startswith(("Downloading", "Running")) else 0
        if (step, tenth) not in self._told:
            self._told.add((step, tenth))
            _tell(f"{step}: {done} of {total}" if tenth else f"{step}...")
