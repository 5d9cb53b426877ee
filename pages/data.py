"""Data: what did treeviz read, and what did it decide?"""

from treeviz.ui import data, shell

shell.show(data.draw)
