"""Explore: what does the tree look like, and what did pruning do to it?"""

from treeviz.ui import explore, shell

shell.show_live(explore.draw)
