"""Kill -9 at random moments of importing, auditing and deciding, and count what was shown as saved and is gone.

    python -m benchmarks.kills

Two processes work on the one project, and both are killed. In the end the work is resumed, and its audit is compared
with one that was never interrupted.
"""

import io
import random
import secrets
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from benchmarks.timing import cold_home
from engine.audit.auditing import audit_draft
from engine.core.cache import Cache
from engine.core.progress import silent
from engine.signoff.decisions import Act, Decision
from engine.workspace import tasks
from engine.workspace.originals import Original
from engine.workspace.projects import Project, Workspace
from engine.workspace.records import current_record
from engine.workspace.results import AUDIT

KILLS = 30
COMMAND = (sys.executable, "-c", "from benchmarks.kills import work; work()")
PHASES = {"importing": 1.5, "auditing": 5.0, "deciding": 0.3}
"""Each with the most seconds after its start that the kill waits."""


def the_project() -> Project:
    return Workspace().create("Kills", "kills")


def work() -> None:
    """Goes on for ever. It names each phase as it starts, and each thing once it is saved."""
    project = the_project()

    def say(*words: object) -> None:
        sys.stdout.write(" ".join(map(str, words)) + "\n")
        sys.stdout.flush()

    while True:
        say("importing")
        names, archive = [f"site{secrets.token_hex(4)}" for _ in range(3)], io.BytesIO()
        with zipfile.ZipFile(archive, "w") as packed:
            for name in names[1:]:
                packed.writestr(f"{name}.html", f"<p>Green roofs at {name} retained most of the rain.</p>")
        project.library.add(Original(f"{names[0]}.txt", f"Trees at {names[0]} cooled the streets.".encode()))
        say("source", names[0])
        project.library.add(Original(f"{names[1]}.zip", archive.getvalue()))
        say("source", *names[1:])
        tasks.import_sources(project, silent)
        say("auditing")
        text = " ".join(f"Green roofs at {name} retained rain [@{name}]." for name in names)
        say("draft", project.drafts.add(Original.from_text(text)).version.number)
        tasks.audit(project, silent)
        record = current_record(project)
        assert record is not None
        say("audit", record.provenance.version)
        say("deciding")
        for standing in record.standings * 10:
            say("decision", project.decisions.sign([Decision(Act.CONFIRMED, standing.subject)], "Benchmark"))


def killed(command: Sequence[str], phase: str, seconds: float) -> Iterator[tuple[str, str]]:
    """What two processes said that they had saved."""
    with ExitStack() as stack:
        both = [stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True)) for _ in range(2)]
        try:
            lines = list(iter(lambda: both[0].stdout and (both[0].stdout.readline() or f"{phase}\n"), f"{phase}\n"))
            time.sleep(seconds)
            if any(process.poll() is not None for process in both):
                raise RuntimeError("A process ended by itself.")
        finally:
            for process in both:
                process.kill()
        lines += [line for process in both for line in process.stdout or ()]
    for kind, *names in (str(line).split() for line in lines):
        yield from ((kind, name) for name in names)


def losses(saved: set[tuple[str, str]]) -> list[str]:
    """After resuming the work."""
    project, database = the_project(), Workspace().database
    tasks.import_sources(project, silent)
    entries = project.library.entries()
    found = {("source", entry.id) for entry in entries if entry.digest}
    found |= {("draft", str(version.number)) for version in project.drafts.versions()}
    found |= {("audit", str(row[0])) for row in database.rows("SELECT version FROM results WHERE kind = 'audit'")}
    found |= {("decision", line.action) for line in project.decisions.log()}
    lost = [" ".join(thing) for thing in sorted(saved - found)]
    lost += [f"a stray {entry.id}" for entry in entries if entry.problem or not entry.id.isalnum()]
    lost += [row[0] for row in database.rows("PRAGMA integrity_check") if row[0] != "ok"]
    tasks.audit(project, silent)
    resumed, taken = project.result(AUDIT), tasks.snapshot(project, silent)
    Cache().clear()
    models, _ = tasks.models_for(project, taken.settings, silent)
    afresh = audit_draft(taken.draft.document, taken.sources, models, taken.settings)
    if not resumed or [c.verdict for c in resumed.value.claims] != [c.verdict for c in afresh.claims]:
        lost.append("the resumed audit differs")
    return lost


def main() -> None:
    chance, saved = random.Random(1), set[tuple[str, str]]()
    for phase in list(PHASES) * (KILLS // len(PHASES)):
        saved.update(killed(COMMAND, phase, chance.uniform(0, PHASES[phase])))
    lost = losses(saved)
    print(f"{KILLS} kills: {len(lost)} lost of {len(saved)} things shown as saved", *lost, sep="\n  ")


if __name__ == "__main__":
    with cold_home():
        main()
