"""The repairs proposed for one version of the draft, and what the user made of each."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from pydantic import TypeAdapter, ValidationError

from engine.core.errors import InputError
from engine.workspace.database import Database, ProjectTable
from engine.workspace.drafts import Drafts, Origin
from engine.workspace.library import Library
from engine.workspace.originals import Original
from engine.writing.proposal import Proposal
from engine.writing.repair import Repairs, repaired_text

_REPAIRS = TypeAdapter(Repairs)


class Decision(StrEnum):
    ACCEPTED = "accepted"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Sheet:
    """The proposals point into version `base`. Version `head` is that one with the accepted ones."""

    base: int
    head: int
    repairs: Repairs
    decisions: dict[str, Decision]
    complete: bool

    def decision(self, proposal: Proposal) -> Decision | None:
        return self.decisions.get(_name(proposal))

    def having(self, decision: Decision | None) -> list[Proposal]:
        return [proposal for proposal in self.repairs.proposals if self.decision(proposal) is decision]


class RepairSheets(ProjectTable):
    def __init__(self, database: Database, project_id: str, drafts: Drafts, library: Library) -> None:
        super().__init__(database, project_id)
        self._drafts, self._library = drafts, library

    def current(self) -> Sheet | None:
        """None once the draft has changed in any other way."""
        sheet, versions = self._stored(), self._drafts.versions()
        return sheet if sheet and sheet.head == versions[0].number else None

    def begin(self, version: int) -> None:
        with self._change() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO repairs (project_id, base, head, decisions, complete, payload) "
                "VALUES (?,?,?,'{}',0,'{}')",
                (self.project_id, version, version),
            )

    def save(self, repairs: Repairs, rejected: Sequence[Proposal], *, complete: bool) -> None:
        """What was `rejected` on an earlier sheet stays rejected."""
        refused = {(proposal.before, proposal.after) for proposal in rejected}
        again = {_name(p): Decision.REJECTED for p in repairs.proposals if complete and (p.before, p.after) in refused}
        with self._change() as connection:
            connection.execute(
                "UPDATE repairs SET payload = ?, complete = ?, decisions = json_patch(?, decisions) "
                "WHERE project_id = ?",
                (_REPAIRS.dump_json(repairs).decode(), complete, json.dumps(again), self.project_id),
            )

    def rejected(self) -> list[Proposal]:
        sheet = self._stored()
        return sheet.having(Decision.REJECTED) if sheet else []

    def decide(self, proposals: Sequence[Proposal], decision: Decision | None) -> bool:
        """None undoes a decision. Returns whether the draft has a new version."""
        # One transaction, or a crash could leave a repaired draft that its sheet does not know.
        with self._database.transaction():
            return self._decide(proposals, decision)

    def _decide(self, proposals: Sequence[Proposal], decision: Decision | None) -> bool:
        sheet = self.current()
        if sheet is None or not all(proposal in sheet.repairs.proposals for proposal in proposals):
            raise InputError("The draft has changed since this repair was proposed. Propose repairs again.")
        accepted = [
            proposal
            for proposal in sheet.repairs.proposals
            if (decision if proposal in proposals else sheet.decision(proposal)) is Decision.ACCEPTED
        ]
        head = sheet.head if accepted == sheet.having(Decision.ACCEPTED) else self._add_version(sheet, accepted)
        with self._change() as connection:
            connection.execute(
                "UPDATE repairs SET head = max(head, ?), decisions = json_patch(decisions, ?) WHERE project_id = ?",
                (head, json.dumps(dict.fromkeys(map(_name, proposals), decision)), self.project_id),
            )
        return head != sheet.head

    def _add_version(self, sheet: Sheet, accepted: Sequence[Proposal]) -> int:
        links = self._drafts.links(sheet.base) | self._drafts.links(sheet.head)
        if not accepted:
            return self._drafts.add(self._drafts.original(sheet.base), Origin.RESTORED, links).version.number
        cited = {citation.source for proposal in accepted for citation in proposal.citations}
        self._library.add_found([source for source in sheet.repairs.found if source.id in cited])
        base = self._drafts.get(sheet.base)
        sources = [self._library.source(entry) for entry in self._library.entries() if entry.id in cited]
        text = repaired_text(base.document, accepted, sources)
        return self._drafts.add(Original.from_text(text, base.version.name), Origin.REPAIRED, links).version.number

    def _stored(self) -> Sheet | None:
        for row in self._rows("SELECT * FROM repairs WHERE project_id = ?"):
            try:
                repairs = _REPAIRS.validate_json(row["payload"])
            except ValidationError:
                return None
            decisions = {name: Decision(value) for name, value in json.loads(row["decisions"]).items()}
            return Sheet(row["base"], row["head"], repairs, decisions, bool(row["complete"]))
        return None


def _name(proposal: Proposal) -> str:
    return str(proposal.start)
