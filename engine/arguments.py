"""The commands and their flags."""

import argparse
from importlib.metadata import version
from pathlib import Path

from engine.export.reports import REPORT_SUFFIXES
from engine.export.text_files import TEXT_SUFFIXES


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="citeproof", description="Cite and audit a draft against its sources. With no command, start the web app."
    )
    parser.add_argument("--version", action="version", version=f"citeproof {version('citeproof')}")
    parser.add_argument("--port", type=int, default=8501, help="the web app's port (default: 8501)")
    parser.add_argument("--no-browser", action="store_true", help="start the web app without opening a browser")
    parser.add_argument("--settings", type=Path, metavar="FILE", help="a TOML file of settings, for a command")
    commands = parser.add_subparsers(title="commands", dest="command")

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

    cite = commands.add_parser("cite", parents=judging, help="add citations to a draft")
    cite.add_argument("draft", type=Path, metavar="DRAFT")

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

    repair = commands.add_parser("repair", parents=[*judging, linking, wording], help="mend a draft's failing claims")
    repair.add_argument("draft", type=Path, metavar="DRAFT")

    write = commands.add_parser("write", parents=[*judging, wording], help="write a review of a topic from the sources")
    write.add_argument("topic", metavar="TOPIC")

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
    council.set_defaults(bibliography=[])

    commands.add_parser("graph", parents=judging, help="list the relations that the sources state")

    batch = commands.add_parser("batch", parents=[tuning], help="run many jobs, one for each line of a file")
    batch.add_argument("cases", type=Path, metavar="CASES.jsonl")
    batch.add_argument("--output", type=Path, required=True, metavar="RESULTS.jsonl")

    cache = commands.add_parser("cache", help="show the size of the caches")
    cache.add_argument("--clear", action="store_true", help="empty them; no project is changed")
    return parser


def _link(text: str) -> tuple[str, str]:
    key, _, source = text.partition("=")
    if not key or "=" not in text:
        raise argparse.ArgumentTypeError("write it as KEY=SOURCE, such as 3=kim2019")
    return key, source
