"""What the judge says of one claim and one source."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Judgement:
    """Three probabilities that sum to 1. `aligned` is about direction, not strength."""

    aligned: float
    contradict: float
    neutral: float
    entailed: bool = True
    """False where the model did not find the claim in the evidence, so that any belief rests on what they share."""
    warning: str | None = None
