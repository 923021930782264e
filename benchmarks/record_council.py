"""Recording the sample project's council from real models.

python -m benchmarks.record_council --model M --model M...
"""

import argparse

import engine
from benchmarks.council import LIMITS
from engine.core.settings import parse_settings
from engine.export.terminal import council_text
from engine.workspace.councils import RUN
from engine.workspace.sample import RECORDING

QUESTION = "What are the known effects of short naps?"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", action="append", required=True)
    settings = parse_settings({"council": {"max_rounds": 16}, "llm": {"calls": LIMITS.model_dump()}})
    sources = engine.read_sources([RECORDING.parent / "sources"])
    run = engine.run_council(QUESTION, parser.parse_args().model, sources, settings=settings)
    RECORDING.write_bytes(RUN.dump_json(run))
    print(council_text(run))


if __name__ == "__main__":
    main()
