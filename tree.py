"""The course assignment's command: python tree.py L K TRAIN VALIDATION TEST yes|no"""

import sys

from treeviz.cli.course import main

if __name__ == "__main__":
    sys.exit(main())
