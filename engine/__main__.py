"""`python -m engine` is the `citeproof` command."""

from engine.cli import main

raise SystemExit(main())
