"""`citeproof batch`: one job for each line of a JSON Lines file, and one result for each job."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from engine import api
from engine.core.errors import CiteproofError, InferenceError, InputError, ModelError
from engine.core.progress import Progress
from engine.core.settings import Settings
from engine.export.payloads import SCHEMA_VERSION, Payload, to_json


class _Source(BaseModel, coerce_numbers_to_str=True):
    id: str
    text: str


class _Case(BaseModel):
    task: Literal["cite", "audit", "repair", "relations"]
    draft: str | None = None
    sources: list[_Source]


def run_batch(cases: Path, output: Path, settings: Settings, progress: Progress) -> tuple[int, int]:
    """Returns how many results were written, and how many of them are errors."""
    if output.exists() and cases.exists() and output.samefile(cases):
        raise InputError("--output must not be the file of cases.")
    written = errors = 0
    try:
        # Bytes, so that one line in a wrong encoding spoils no other.
        with cases.open("rb") as lines:
            if lines.read(2) in (b"\xff\xfe", b"\xfe\xff"):
                raise InputError(f"{cases} is saved as UTF-16. Save it as UTF-8.")
            lines.seek(0)
            total = sum(1 for _ in lines)
            lines.seek(0)
            with output.open("w", encoding="utf-8", errors="backslashreplace") as results:
                for number, line in enumerate(lines, 1):
                    progress("Running cases", number - 1, total)
                    if line.removeprefix(b"\xef\xbb\xbf").strip():
                        result = _result(number, line, settings, progress)
                        print(json.dumps(result, ensure_ascii=False), file=results, flush=True)
                        written, errors = written + 1, errors + ("error" in result)
    except OSError as error:
        raise InputError(f"{error.filename or output}: {error.strerror}.") from error
    return written, errors


def _result(number: int, line: bytes, settings: Settings, progress: Progress) -> Payload:
    fields: Any = None
    try:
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
