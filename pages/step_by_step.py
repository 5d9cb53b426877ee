"""Step by step: why does each node become what it is?"""

from treeviz.ui import shell, steps

shell.show(steps.draw)
