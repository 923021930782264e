"""An audit of full papers: first, unchanged, after one edit, and against judging every passage. With its profile.

    python -m benchmarks.audit_speed FOLDER

FOLDER holds papers/NAME.pdf, and each paper's JATS twin as jats/NAME.xml. The draft is the abstracts' sentences, each
with a few words added so that the judge must read it, and each citing its paper.
"""

import random
import sys
import time
from pathlib import Path
from statistics import median

import engine
from benchmarks.citing_papers import abstract_sentences
from benchmarks.timing import Stopwatch, cold_home, cost_of
from engine.core.progress import silent
from engine.documents.isolation import ReaderProcess
from engine.matching.passages import sentences_of, windows_of
from engine.models import Models, hub
from engine.models.memo import Memo
from engine.workspace import tasks
from engine.workspace.editing import edit_claim
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace
from engine.workspace.results import AUDIT

EDITS = 9
SAMPLED_PAIRS = 200
ADDED = " in this setting"


def draft_of(sentences: list[tuple[str, str]]) -> str:
    return "\n\n".join(f"{text.rstrip('.')}{ADDED} [@{paper}]." for paper, text in sentences)


def as_commands(draft: str, papers: Path) -> float:
    with cold_home() as home:
        (home / "draft.md").write_text(draft, encoding="utf-8")
        command = (sys.executable, "-m", "engine", "audit", home / "draft.md", "--sources", papers, "--json")
        first, again = cost_of(*command), cost_of(*command)
    print(f"command: {first.seconds:.1f} s, unchanged {again.seconds:.1f} s: {again.seconds / first.seconds:.3f}")
    print(f"peak {first.gigabytes:.1f} GB", flush=True)
    return first.seconds


def in_the_app(draft: str, papers: Path) -> None:
    """The job that the Review page starts, which also traces the matching."""
    parts = {
        "the models' arithmetic": Stopwatch(Memo, "_compute"),
        "loading the models": Stopwatch(hub, "_load"),
        "reading the PDFs": Stopwatch(ReaderProcess, "run"),
    }
    project = Workspace().create("Speed")
    for path in sorted(papers.iterdir()):
        project.library.add(Original(path.name, path.read_bytes()))
    project.drafts.add(Original.from_text(draft))
    started = time.perf_counter()
    tasks.import_sources(project, silent)
    imported = time.perf_counter()
    tasks.audit(project, silent)
    whole, first = time.perf_counter() - started, time.perf_counter() - imported
    shares = {name: watch.seconds / whole for name, watch in parts.items()}
    shares["everything else"] = 1 - sum(shares.values())
    print("import and first audit:", ", ".join(f"{name} {share:.0%}" for name, share in shares.items()))
    times, chance = [], random.Random(1)
    for _ in range(EDITS):
        audit, current = project.result(AUDIT), project.drafts.current()
        assert audit and current
        claim = chance.choice([claim for claim in audit.value.claims if ADDED in claim.text])
        started = time.perf_counter()
        edit_claim(project, current.document, claim, claim.text.replace(ADDED, " in most cases"))
        tasks.audit(project, silent)
        times.append(time.perf_counter() - started)
    print(f"app: {first:.1f} s, after an edit {median(times) / first:.3f} of that, at worst {max(times) / first:.3f}")


def against_every_passage(sentences: list[tuple[str, str]], papers: Path, audit_seconds: float) -> None:
    """From a sample of the pairs, in batches, by the first judge alone and already loaded."""
    windows = {
        source.id: [window.wording for _, window in windows_of(sentences_of(source.id, document), document)]
        for source in engine.read_sources([papers])
        if (document := source.document)
    }
    pairs = [(passage, text) for paper, text in sentences for passage in windows[paper]]
    started = time.perf_counter()
    Models(engine.Settings()).entail(random.Random(1).sample(pairs, SAMPLED_PAIRS), False)
    seconds = (time.perf_counter() - started) * len(pairs) / SAMPLED_PAIRS
    print(f"judging all {len(pairs):,} pairs, over the first command: {seconds / audit_seconds:.0f}")


def main(folder: Path) -> None:
    sentences, papers = abstract_sentences(folder), folder / "papers"
    audit_seconds = as_commands(draft_of(sentences), papers)
    with cold_home():
        in_the_app(draft_of(sentences), papers)
        against_every_passage(sentences, papers, audit_seconds)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
