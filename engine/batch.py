"""`citeproof batch`: one job for each line of a JSON Lines file, and one result for each job."""

import codecs
import hashlib
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, Literal

from pydantic import BaseModel, ValidationError

from engine import api
from engine.core.cache import Cache, Kind
from engine.core.errors import CiteproofError, InferenceError, InputError, ModelError
from engine.core.progress import Progress
from engine.core.settings import Settings
from engine.export.payloads import SCHEMA_VERSION, Payload, to_json

LONGEST_LINE = 100 * 2**20


class _Source(BaseModel, coerce_numbers_to_str=True):
    id: str
    text: str


class _Case(BaseModel):
    task: Literal["cite", "audit", "repair", "relations"]
    draft: str | None = None
    sources: list[_Source]


def run_batch(cases: Path, output: Path, settings: Settings, progress: Progress) -> tuple[int, int]:
    """Returns how many results the output has, and how many of them are errors. One line is held at a time."""
    if output.exists() and cases.exists() and output.samefile(cases):
        raise InputError("--output must not be the file of cases.")
    cache, unfinished = Cache(), ["unfinished batch", str(output.resolve())]
    try:
        # Bytes, so that one line in a wrong encoding spoils no other.
        with cases.open("rb") as file:
            if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                raise InputError(f"{cases} is saved as UTF-16. Save it as UTF-8.")
            file.seek(0)
            run = hashlib.file_digest(file, "sha256").hexdigest() + settings.model_dump_json()
            total = sum(1 for _ in _cases(file))
            resumes = output.is_file() and cache.recall(Kind.RESULTS, unfinished, str) == run
            written, errors = _keep_whole_results(output, _cases(file)) if resumes else (0, 0)
            if written:
                progress(f"Resuming after {written:,} results", 0, 0)
            with output.open("a" if resumes else "w", encoding="utf-8", errors="backslashreplace") as results:
                cache.keep(Kind.RESULTS, unfinished, str, run)
                for number, line in islice(_cases(file), written, None):
                    progress("Running cases", written, total)
                    result = _result(number, line, settings, progress)
                    print(json.dumps(result, ensure_ascii=False), file=results, flush=True)
                    written, errors = written + 1, errors + ("error" in result)
    except OSError as error:
        raise InputError(f"{error.filename or output}: {error.strerror}.") from error
    cache.keep(Kind.RESULTS, unfinished, str, "")
    return written, errors


def _cases(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers. Of one that is too long, only enough to tell that."""
    file.seek(0)
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), b""), 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = file.readline(2**20)
        if line.removeprefix(codecs.BOM_UTF8).strip():
            yield number, line


def _keep_whole_results(output: Path, cases: Iterator[tuple[int, bytes]]) -> tuple[int, int]:
    """Cut the output after the last result that is whole and in its place. Counts the results, and the errors."""
    written = errors = end = 0
    with output.open("r+b") as results:
        for line, (_, case) in zip(results, cases, strict=False):
            result = _parsed(line)
            if not (line.endswith(b"\n") and isinstance(result, dict) and _id(result) == _id(_parsed(case))):
                break
            written, errors, end = written + 1, errors + ("error" in result), end + len(line)
        results.truncate(end)
    return written, errors


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None


def _result(number: int, line: bytes, settings: Settings, progress: Progress) -> Payload:
    fields: Any = None
    try:
        if len(line) > LONGEST_LINE:
            raise InputError(f"it is longer than the limit of {LONGEST_LINE >> 20} MB.")
        fields = json.loads(line.decode("utf-8-sig"))
        return {"id": _id(fields), **_run(_Case.model_validate(fields), settings, progress)}
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc'])) or 'the line'}: {fault['msg']}" for fault in error.errors())
        message = "; ".join(faults)
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        message = f"not JSON in UTF-8 ({error})"
    except CiteproofError as error:
        if isinstance(error, ModelError) and not isinstance(error, InferenceError):
            raise  # A model that cannot load would fail every line.
        message = str(error)
    except Exception as error:  # One line must not stop the rest.
        message = f"internal error: {type(error).__name__}: {error}"
    return {"id": _id(fields), "schema_version": SCHEMA_VERSION, "error": f"Line {number}: {message}"}


def _id(fields: Any) -> Any:
    return fields.get("id") if isinstance(fields, dict) else None


def _run(case: _Case, settings: Settings, progress: Progress) -> Payload:
    sources = {source.id: source.text for source in case.sources}
    if len(sources) < len(case.sources):
        raise InputError("two sources have the same id.")
    if case.task == "relations":
        return to_json(api.build_graph(sources, settings=settings, progress=progress))
    if case.draft is None:
        raise InputError(f"the task {case.task} needs a draft.")
    if case.task == "cite":
        return to_json(api.add_citations(case.draft, sources, settings=settings, progress=progress))
    if case.task == "repair":
        return to_json(api.repair_draft(case.draft, sources, settings=settings, progress=progress))
    return to_json(api.audit_citations(case.draft, sources, settings=settings, progress=progress))
