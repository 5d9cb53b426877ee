"""Pruning: what does it do, and how much is luck?"""

from treeviz.ui import pruning, shell

shell.show(pruning.draw)
