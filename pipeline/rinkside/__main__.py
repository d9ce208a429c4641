"""`python -m rinkside` is the `rinkside` command."""

import sys

from rinkside.cli.main import main

sys.exit(main())
