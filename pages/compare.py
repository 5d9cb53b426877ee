"""Compare: which heuristic is really better?"""

from treeviz.ui import compare, shell

shell.show(compare.draw)
