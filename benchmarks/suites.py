"""Reading the labelled suites."""

import json
from pathlib import Path
from typing import Any

Case = dict[str, Any]


def cases_of(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def sources_of(case: Case) -> dict[str, str]:
    return {source["id"]: source["text"] for source in case["sources"]}
