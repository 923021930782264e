"""What the caches hold, in words."""

from engine.core.cache import Cache, Kind

_NAMES = {
    Kind.READING: "Files read by the command",
    Kind.INDEX: "Keyword index",
    Kind.EMBEDDINGS: "Embeddings",
    Kind.RELATIONS: "Relations",
    Kind.JUDGEMENTS: "Judgements",
    Kind.RESULTS: "Verdicts and matches",
    Kind.REPLIES: "Replies of models and services",
}


def cache_sizes(cache: Cache) -> list[tuple[str, str]]:
    """The name and size of each cache that is not empty, and last of them all."""
    sizes = cache.sizes()
    named = [(_NAMES[kind], size) for kind, size in sizes.items() if size]
    return [(name, _in_words(size)) for name, size in (*named, ("In all", sum(sizes.values())))]


def _in_words(size: int) -> str:
    return f"{size / 2**20:,.1f} MB" if size >= 2**20 else f"{-(-size // 2**10)} KB" if size else "empty"
