"""`python -m treebuild` is the `treebuild` command."""

from treebuild.cli.main import main

raise SystemExit(main())
