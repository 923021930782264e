"""Projects whose relations are given, so that a test of the pages does not depend on the extractor."""

from engine.core.document import Passage
from engine.evidence.relation import Commitment, Event, Finding, Polarity, Relation, Stance
from engine.workspace.originals import Original

RAISES = Stance(Commitment.CAUSES, Polarity.POSITIVE, ("raises",))
LINKED = Stance(Commitment.ASSOCIATED, Polarity.POSITIVE, ("goes with",))
LOWERS = Stance(Commitment.CAUSES, Polarity.NEGATIVE, ("lowers",))


def says(source, head, stance, tail, *, settings=(), second_hand=False):
    text = f"In {source}, {head} {stance.cues[0]} {tail}."
    finding = Finding(Event(head, head, head), Event(tail, tail, tail), stance, settings)
    return Relation(finding, Passage(source, text, 0, len(text), page=4), text, second_hand)


def stock(project, *relations):
    """Add a source for each that the relations name, as already surveyed."""
    for source in dict.fromkeys(relation.passage.source for relation in relations):
        own = tuple(relation for relation in relations if relation.passage.source == source)
        project.library.add(Original(f"{source}.txt", " ".join(relation.wording for relation in own).encode()))
        project.library.read(source)
        project.relations.save(source, project.library.document(source).digest, project.settings(), own)
    return project
