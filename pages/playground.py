"""Playground: how does the tree divide the points?"""

from treeviz.ui import playground, shell

shell.show_live(playground.draw)
