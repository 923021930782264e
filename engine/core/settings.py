"""Every setting, with its description. The Settings page and `--settings FILE` both use these."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from engine.core.errors import InputError


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def _share(default: float, title: str, description: str, *, low: float = 0.0, high: float = 1.0) -> Any:
    return Field(default=default, ge=low, le=high, title=title, description=description)


def _count(default: int, title: str, description: str, *, low: int = 1, high: int) -> Any:
    return Field(default=default, ge=low, le=high, title=title, description=description)


def _web_address(address: str) -> str:
    parts = urlsplit(address)
    if address and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
        raise ValueError("an address starts with http:// or https://")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError("an address is stored, so it must hold no password or key")
    return address.rstrip("/")


_Address = Annotated[str, AfterValidator(_web_address)]


class ModelSettings(_Section):
    """Each model is a Hugging Face name or a local folder."""

    embedder: str = Field(
        default="sentence-transformers/all-MiniLM-L6-v2",
        min_length=1,
        title="English embedder",
        description="Compares the meaning of English texts.",
    )
    multilingual_embedder: str = Field(
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        min_length=1,
        title="Multilingual embedder",
        description="Compares the meaning of texts when either is Chinese.",
    )
    nli: str = Field(
        default="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        min_length=1,
        title="English judge",
        description="Decides whether an English passage supports or contradicts a claim.",
    )
    second_opinion: bool = Field(
        default=True,
        title="Second opinion",
        description="In an audit, put doubtful English claims to a larger model too. Slower, and more often right.",
    )
    second_nli: str = Field(
        default="MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
        min_length=1,
        title="Second English judge",
        description="Gives the second opinion.",
    )
    multilingual_nli: str = Field(
        default="MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
        min_length=1,
        title="Multilingual judge",
        description="Decides the same when the passage or the claim is Chinese.",
    )
    inference: Literal["automatic", "int8", "bfloat16", "float32", "plain"] = Field(
        default="automatic",
        title="Arithmetic",
        description="Automatic takes a GPU, or what suits this processor. int8 is quicker, but changes a few verdicts.",
    )
    fluency: str = Field(
        default="HuggingFaceTB/SmolLM2-135M-Instruct",
        title="English fluency model",
        description="Gives the perplexity of a written paragraph. With none, all paragraphs count as equally fluent.",
    )
    chinese_fluency: str = Field(
        default="", title="Chinese fluency model", description="The same for Chinese: any causal language model."
    )


class WeightSettings(_Section):
    lexical: float = _share(0.20, "Lexical weight", "The fixed weight of literal overlap.", low=0.01, high=0.8)
    semantic_when_few: float = _share(
        0.55, "Semantic weight, few candidates", "The base weight of meaning; keywords get the rest.", low=0.01
    )
    semantic_when_many: float = _share(
        0.35, "Semantic weight, many candidates", "The base weight of meaning; keywords get the rest.", low=0.01
    )
    few: int = Field(default=5, ge=1, le=1000, title="Few candidates", description="Up to this many count as few.")
    many: int = Field(
        default=50, ge=2, le=1000, title="Many candidates", description="From this many on count as many."
    )
    step: float = _share(0.05, "Weight step", "How much weight each rule moves.", high=0.3)
    high_mean: float = _share(0.5, "High feature mean", "A feature whose mean alone is above this gains a step.")

    @model_validator(mode="after")
    def _few_below_many(self) -> Self:
        if self.few >= self.many:
            raise ValueError("'few' must be less than 'many'")
        return self


class ThresholdSettings(_Section):
    start: float = _share(0.35, "Starting threshold", "The score that a passage needs, before the rules move it.")
    step: float = _share(0.05, "Threshold step", "How far each rule moves the threshold.", high=0.3)
    floor: float = _share(0.20, "Floor", "The threshold never goes below this.")
    ceiling: float = _share(0.70, "Ceiling", "The threshold never goes above this.")
    low_best: float = _share(0.40, "Low best score", "Lower the threshold when the highest score is below this.")
    high_worst: float = _share(0.60, "High worst score", "Raise it when the lowest score is above this.")
    wide_spread: float = _share(0.15, "Wide spread", "Lower it when the standard deviation is above this.")
    narrow_spread: float = _share(0.05, "Narrow spread", "Raise it when the standard deviation is below this.")
    low_mean: float = _share(0.25, "Low mean", "Lower it when the mean score is below this.")
    high_mean: float = _share(0.55, "High mean", "Raise it when the mean score is above this.")
    cross_language: float = _share(
        0.55, "Threshold across languages", "The similarity of meaning that a passage in another language needs."
    )

    @model_validator(mode="after")
    def _floor_below_ceiling(self) -> Self:
        if self.floor > self.ceiling:
            raise ValueError("the floor must not be above the ceiling")
        return self


class GateSettings(_Section):
    use_margin: bool = Field(
        default=True,
        title="Margin gate",
        description="Keep only matches near the best, or that cover what it does not.",
    )
    margin: float = _share(0.10, "Margin", "How far below the best score a match may be, as a share of it.")
    new_coverage: float = _share(
        0.35, "New coverage", "The share of the sentence's keywords that a weaker match must add to be kept."
    )
    use_support: bool = Field(
        default=True,
        title="Support gate",
        description="Cite a match only when the judge finds that it backs the sentence.",
    )
    min_support: float = _share(0.5, "Support needed", "The judge's belief in a match that is needed to cite it.")
    max_sources: int = Field(
        default=3, ge=1, le=20, title="Sources per sentence", description="The most sources that one sentence cites."
    )


class MatchingSettings(_Section):
    weights: WeightSettings = Field(default=WeightSettings(), title="Weights")
    threshold: ThresholdSettings = Field(default=ThresholdSettings(), title="Threshold")
    gates: GateSettings = Field(default=GateSettings(), title="Gates")
    shortlist: int = Field(
        default=100,
        ge=2,
        le=1000,
        title="Shortlist size",
        description="With more passages than this, half are picked by keywords and half by meaning.",
    )
    fixed_cosine: float = _share(
        0.68, "Fixed cosine", "For comparison only: what a tool with one fixed similarity threshold would cite."
    )


class GraphSettings(_Section):
    smoothing: float = _share(0.1, "Smoothing", "Added to each label's count, so that one paper is no certainty.")
    min_consensus: float = _share(0.15, "Consensus to keep an edge", "An edge with less consensus is pruned.")
    event_threshold: float = _share(
        0.75, "Event match", "How alike a claim's event and a graph's must be to count as one.", low=0.3
    )


class AuditSettings(_Section):
    strictness: Literal["lenient", "balanced", "strict"] = Field(
        default="balanced",
        title="Strictness",
        description="Strict passes a claim only when the judge is sure, and so raises more false alarms.",
    )
    confident: float = _share(
        0.8, "Confident verdict", "From this confidence on, one contradicting citation fails a claim.", low=0.5
    )
    paragraph_citations: bool = Field(
        default=True,
        title="Citations cover their paragraph",
        description="Check an uncited sentence against the citation that ends its paragraph.",
    )
    evidence_sentences: int = Field(
        default=3, ge=1, le=8, title="Evidence sentences", description="How many sentences of a source the judge reads."
    )


class Connection(_Section):
    """A language model. Its key is no setting: it comes from the environment, or is held in memory."""

    model: str = Field(min_length=1, description="A litellm model name, or local/ and a Hugging Face name.")
    address: _Address = Field(default="", description="The server's base URL, where it is not the provider's own.")
    key_variable: str = Field(
        default="", pattern=r"^([A-Z_][A-Z0-9_]*)?$", description="The environment variable that holds the key."
    )


class CallSettings(_Section):
    timeout: int = _count(120, "Timeout", "Seconds to wait for one reply from a server.", high=3600)
    retries: int = _count(3, "Retries", "Further tries after a rate limit or a passing fault.", low=0, high=10)
    max_calls: int = _count(500, "Budget of calls", "The most calls that one job makes.", high=100_000)
    max_cost: int = _count(
        200, "Budget in US cents", "A job makes no more calls once it has spent this, by list prices.", high=100_000
    )
    reply_tokens: int = _count(
        2000, "Longest reply", "In tokens. A reasoning model needs room to think.", low=16, high=100_000
    )
    context_tokens: int = _count(8192, "Ollama's context", "In tokens, for prompt and reply.", low=256, high=2**20)
    temperature: float = _share(0.7, "Temperature", "How far samples of prose differ. Judging uses 0.", high=2.0)
    seed: int = _count(0, "Seed", "The same seed gives the same replies again, from the cache.", low=0, high=10**9)


class LlmSettings(_Section):
    """Each role names a model, or is empty. One that is not among `connections` is set up by the environment."""

    connections: tuple[Connection, ...] = ()
    writer: str = Field(default="", title="Repairs and writes", description="Offers wordings, which are audited.")
    judge: str = Field(default="", title="Judges claims", description="Rules in an audit, and must quote its reason.")
    extractor: str = Field(
        default="", title="Finds relations", description="Adds relations that the rules miss, which are verified."
    )
    calls: CallSettings = Field(default=CallSettings(), title="Calls")

    def connection(self, model: str) -> Connection:
        return next((known for known in self.connections if known.model == model), None) or Connection(model=model)


class WritingSettings(_Section):
    subsections: int = _count(8, "Subsections", "The most subsections in a planned outline.", high=30)
    findings: int = _count(6, "Findings per subsection", "The most findings that one paragraph tells.", high=20)
    source_budget: int = _count(8, "Source budget", "The most sources that one subsection cites.", high=50)
    candidates: int = _count(3, "Candidates", "Paragraphs tried for a subsection. One needs no model.", high=10)
    rounds: int = _count(3, "Rounds", "How often a subsection is scored and refined.", high=10)
    evidence_weight: float = _share(0.8, "Weight of evidence", "The claims' share of a score. Fluency has the rest.")
    good_enough: float = _share(0.25, "Score needed", "A paragraph that reaches this, all claims passing, is done.")
    own_words: float = _share(
        0.1, "Allowance for own words", "How far a model's sound paragraph may trail a copied one, and still win."
    )


class SearchSettings(_Section):
    openalex: bool = Field(
        default=False,
        title="Search OpenAlex",
        description="When the library cannot back a claim, send its keywords to OpenAlex and read the abstracts.",
    )
    check_references: bool = Field(
        default=False,
        title="Check references with OpenAlex",
        description="In an audit, send each reference's DOI or title, to learn whether it exists or is retracted.",
    )
    results: int = _count(5, "Abstracts per search", "How many abstracts are read for one claim.", high=200)
    address: _Address = Field(
        default="https://api.openalex.org",
        min_length=1,
        title="OpenAlex's address",
        description="Its key, if you have one, is read from the environment variable OPENALEX_API_KEY.",
    )


ZeroRule = Literal["equal share", "smallest weight", "allowed"]
_ZERO_RULE = "In the draw, a weight of 0 counts as 1 / models, as the smallest positive weight, or as 0."


class CouncilSettings(_Section):
    exploration_share: float = _share(
        0.5, "Share for exploring", "Its share of the resources. Verifying has the rest.", low=0.01, high=0.99
    )
    votes: int = _count(
        0, "Votes needed", "The models that must give an answer, from 2 up. 0 means more than half.", low=0, high=12
    )
    completeness: float = _share(0.9, "Completeness target", "How far the models must have run dry.", low=0.01)
    feasibility: float = _share(0.9, "Feasibility target", "How far verifying must have run dry.", low=0.01)
    max_rounds: int = _count(40, "Most rounds", "A round is one call to one model.", high=1000)
    max_minutes: int = _count(30, "Most minutes", "No round starts once the calls have taken this long.", high=1440)
    verification: Literal["afresh", "shown"] = Field(
        default="afresh",
        title="How to verify",
        description="Ask a model for its own answers, or show it the pending ones. Small models approve too many.",
    )
    draws: Literal["by yield", "by weight"] = Field(
        default="by yield",
        title="Draws",
        description="By yield also counts how much a model has to say, and how much waits for it to verify.",
    )
    seed: int = _count(0, "Seed of the draws", "With the same replies, it gives the same run.", low=0, high=2**31 - 1)
    zero_exploration: ZeroRule = Field(default="equal share", title="Zero in exploring", description=_ZERO_RULE)
    zero_verification: ZeroRule = Field(default="equal share", title="Zero in verifying", description=_ZERO_RULE)

    @model_validator(mode="after")
    def _cross_checked(self) -> Self:
        if self.votes == 1:
            raise ValueError("with one vote needed, nothing is cross-checked. Choose 2 or more, or 0 for a majority")
        return self


class Settings(_Section):
    models: ModelSettings = Field(default=ModelSettings(), title="Models")
    matching: MatchingSettings = Field(default=MatchingSettings(), title="Matching")
    graph: GraphSettings = Field(default=GraphSettings(), title="Evidence graph")
    audit: AuditSettings = Field(default=AuditSettings(), title="Audit")
    writing: WritingSettings = Field(default=WritingSettings(), title="Writing")
    council: CouncilSettings = Field(default=CouncilSettings(), title="Council")
    search: SearchSettings = Field(default=SearchSettings(), title="Search")
    llm: LlmSettings = Field(default=LlmSettings(), title="Language models")


def for_auditing(settings: Settings) -> dict[str, Any]:
    """The settings that can change a verdict. Choosing another writer must not put an audit out of date."""
    values = settings.model_dump(mode="json", include={"models", "matching", "graph", "audit"})
    del values["models"]["fluency"], values["models"]["chinese_fluency"]
    # At their defaults these three are left out, so that an audit stored without them is still up to date.
    if settings.models.inference == "automatic":
        del values["models"]["inference"]
    if settings.audit.paragraph_citations:
        del values["audit"]["paragraph_citations"]
    if settings.search.check_references:
        values["search"] = {"check_references": True}
    roles = {"judge": settings.llm.judge, "extractor": settings.llm.extractor}
    return values | {role: settings.llm.connection(model).model_dump() for role, model in roles.items() if model}


def parse_settings(values: dict[str, Any]) -> Settings:
    """Settings from nested values. What is not named keeps its default."""
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise InputError(f"These settings cannot be used: {'; '.join(faults)}.") from error


def load_settings(path: str | Path) -> Settings:
    """Settings from a TOML file."""
    try:
        return parse_settings(tomllib.loads(Path(path).read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path} is not TOML saved as UTF-8: {error}.") from error
