"""An audited project to decide on. Its audit is the real one, on scripted models."""

from engine.audit.auditing import audit_draft
from engine.core.progress import silent
from engine.signoff.decisions import Act, Decision
from engine.workspace import tasks
from engine.workspace.originals import Original
from engine.workspace.records import Recorder, current_record
from engine.workspace.results import AUDIT
from tests.support.models import ScriptedModels

SOURCES = {
    "trial.md": "# The nap trial\n\n"
    "The trial enrolled 240 nurses. The wards kept a quiet room. Coffee was free at night.",
    "survey.md": "# The office survey\n\nMost clerks own a sofa. The survey reached nine towns.",
    "unused.md": "# The bakery report\n\nBakers rise before dawn.",
}
DRAFT = """# Naps

## Hospitals

The trial enrolled 420 nurses [1]. The wards kept a quiet room [1]. Coffee was free at night [1].

## Offices

Most clerks own a sofa [1]. The survey reached nine towns [2].

## References

1. The nap trial.
2. The office survey.
"""


def audit_again(project):
    taken = tasks.snapshot(project, silent)
    report = audit_draft(taken.draft.document, taken.sources, ScriptedModels(), taken.settings, taken.inputs.links)
    project.results.save(AUDIT, report, taken.inputs)
    return project


def with_draft(project, draft):
    project.drafts.add(draft if isinstance(draft, Original) else Original("draft.md", draft.encode()))
    return audit_again(project)


def furnished(project, draft=DRAFT, sources=SOURCES):
    for name, content in sources.items():
        project.library.add(Original(name, content.encode() if isinstance(content, str) else content))
    return with_draft(project, draft)


def standing(project, words, occurrence=0):
    return [found for found in current_record(project).standings if words in found.claim.text][occurrence]


def decide(project, words, act=Act.CONFIRMED, reviewer="First reviewer", occurrence=0, **details):
    return project.decisions.sign([Decision(act, standing(project, words, occurrence).subject, **details)], reviewer)


def statuses(project):
    return [found.status for found in current_record(project).counted]


def recorder(project):
    return Recorder(project, project.result(AUDIT))
