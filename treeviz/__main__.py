"""`python -m treeviz` is the `treeviz` command."""

import sys

from treeviz.cli import main

sys.exit(main())
