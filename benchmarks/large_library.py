"""Importing 500 documents and citing against them, beside 50.

    python -m benchmarks.large_library SUITES PAPERS SENTENCES

A document is a text file of that many sentences, drawn from the suites' sources. Among them stand the
papers of PAPERS/papers, from whose abstracts the draft of 50 sentences comes. Each job runs in a new process.
"""

import random
import sys
from pathlib import Path

import engine
from benchmarks.citing_papers import abstract_sentences
from benchmarks.suites import cases_of, sources_of
from benchmarks.timing import Cost, cold_home, cost_of
from engine.audit.citing import cite_draft
from engine.core.progress import silent
from engine.workspace import tasks
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace

SIZES = (50, 500)
DRAFT_SENTENCES = 50


def importing(folder: str) -> None:
    project = Workspace().create("Library", "library")
    for path in sorted(Path(folder).iterdir()):
        project.library.add(Original(path.name, path.read_bytes()))
    tasks.import_sources(project, silent)


def citing(result: str) -> None:
    project = Workspace().create("Library", "library")
    taken = tasks.snapshot(project, silent)
    models, _ = tasks.models_for(project, taken.settings, silent)
    cited = cite_draft(taken.draft.document, taken.sources, models, taken.settings)
    Path(result).write_text("\n".join(" ".join(claim.citations) for claim in cited.claims), encoding="utf-8")


def in_a_process(job: str, argument: Path) -> Cost:
    return cost_of(sys.executable, "-c", f"from benchmarks.large_library import {job}; {job}({str(argument)!r})")


def main(suites: Path, papers: Path, sentences: int) -> None:
    names = ("verdict_covid", "verdict_scifact", "flag_papers")
    cases = (case for name in names for case in cases_of(suites / f"suites/{name}.jsonl"))
    texts = sorted({text for case in cases for text in sources_of(case).values()})
    pool = [sentence.text for text in texts for sentence in engine.read_text(text).body]
    real = {path.stem: engine.read_file(path).text for path in sorted(papers.glob("papers/*.pdf"))}
    owners, draft = zip(*abstract_sentences(papers)[:DRAFT_SENTENCES], strict=True)
    costs, chance = [], random.Random(1)
    for size in SIZES:
        with cold_home() as home:
            (home / "files").mkdir()
            made = {f"made-{at}": " ".join(chance.sample(pool, sentences)) for at in range(size - len(real))}
            for name, text in (real | made).items():
                (home / "files" / f"{name}.txt").write_text(text, encoding="utf-8")
            imported = in_a_process("importing", home / "files")
            Workspace().create("Library", "library").drafts.add(Original.from_text("\n\n".join(draft)))
            cited = in_a_process("citing", home / "cited.txt")
            found = (home / "cited.txt").read_text(encoding="utf-8").split("\n")
            right = sum(owner in own.split() for owner, own in zip(owners, found, strict=True))
            print(f"{size}: import {imported}, citing {cited}; {right} of {len(draft)} cite their paper", flush=True)
            print(f"its caches: {(home / 'cache.sqlite3').stat().st_size / 1e6:.0f} MB")
            costs.append((imported.seconds, cited.seconds))
    print(f"importing: {costs[1][0] / costs[0][0]:.1f}; citing: {costs[1][1] / costs[0][1]:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
