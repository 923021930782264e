"""How long the Review page takes to show the next claim, and whether decisions are kept. Needs Chromium.

    python -m benchmarks.desk FOLDER

The drafts are sentences of the PDFs in FOLDER, each citing its paper. They are audited against the PDFs, and against
their text alone, where no page has to be drawn and the draft's length weighs most.
"""

import random
import shutil
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.serving import served
from benchmarks.timing import cold_home
from engine.core.progress import silent
from engine.documents import read_file
from engine.signoff.decisions import Act, Decision
from engine.workspace import tasks
from engine.workspace.originals import Original
from engine.workspace.project_file import export_project, import_project
from engine.workspace.projects import Project, Workspace
from engine.workspace.records import current_record

SIZES = (10, 300)
MOVES = 9
# Until the panel shows another claim, and the script that drew it has ended.
MOVED = """before => document.querySelector(".cp-place").textContent !== before
    && document.querySelector("[data-testid=stApp]").dataset.testScriptState === "notRunning" """


def audited(workspace: Workspace, sources: list[Original], sentences: list[str]) -> Project:
    project = workspace.create(f"{len(sentences)} claims")
    for source in sources:
        project.library.add(source)
    tasks.add_draft(project, Original.from_text("\n\n".join(sentences)), silent)
    project.decisions.remember_reviewer("Benchmark")
    return project


def seconds_per_key(page: Page, address: str, key: str) -> float:
    page.goto(address)
    times = []
    for _ in range(MOVES):
        before = page.locator(".cp-place").text_content()
        page.wait_for_timeout(700)
        started = time.perf_counter()
        page.keyboard.press(key)
        page.wait_for_function(MOVED, arg=before)
        times.append(time.perf_counter() - started)
    return median(times)


def time_moves(projects: dict[str, list[Project]]) -> None:
    with served() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        for kind, pair in projects.items():
            for name, key in (("next", "j"), ("confirm and next", "y")):
                short, long = (seconds_per_key(page, f"{address}/review?project={p.project_id}", key) for p in pair)
                print(f"{kind}, {name}: {short:.3f} s and {long:.3f} s, ratio {long / short:.2f}")


def settled(project: Project | None) -> set[str]:
    record = project and current_record(project)
    return {s.subject.wording for s in record.counted if s.status.is_settled} if record else set()


def count_kept(home: Path, project: Project, sentences: list[str]) -> None:
    record = current_record(project)
    assert record is not None
    project.decisions.sign([Decision(Act.CONFIRMED, standing.subject) for standing in record.counted], "Benchmark")
    decided = settled(project)
    print(f"after a restart: {len(settled(Workspace(home).find(project.project_id)) & decided)} of {len(decided)}")
    copy = import_project(Workspace(home / "other"), "", export_project(Workspace(home), project)).project
    print(f"after export and import: {len(settled(copy) & decided)} of {len(decided)}")
    changed = [f"Nobody showed that {text}" if at % 10 == 0 else text for at, text in enumerate(sentences)]
    random.Random(1).shuffle(changed)
    tasks.add_draft(project, Original.from_text("\n\n".join(changed)), silent)
    record = current_record(project)
    assert record is not None
    unchanged, kept = decided & {standing.subject.wording for standing in record.standings}, settled(project)
    print(f"after a new version: {len(kept & unchanged)} of {len(unchanged)}; on changed claims: {len(kept - decided)}")


def main(folder: Path, home: Path) -> None:
    documents = {path: read_file(path) for path in sorted(folder.glob("*.pdf"))}
    sentences = [
        f"{sentence.text.rstrip('.')} [@{path.stem}]."
        for path, document in documents.items()
        for sentence in document.body
        if not sentence.markers and 60 < len(sentence.text) < 250
    ]
    sentences = random.Random(1).sample(sentences, max(SIZES))
    libraries = {
        "PDF": [Original(path.name, path.read_bytes()) for path in documents],
        "text": [Original(f"{path.stem}.txt", document.text.encode()) for path, document in documents.items()],
    }
    projects = {
        kind: [audited(Workspace(home), sources, sentences[:size]) for size in SIZES]
        for kind, sources in libraries.items()
    }
    time_moves(projects)
    count_kept(home, projects["PDF"][-1], sentences)


if __name__ == "__main__":
    with cold_home() as data:
        main(Path(sys.argv[1]), data)
