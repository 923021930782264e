"""The embedder and the entailment model: the only code that imports model libraries."""
