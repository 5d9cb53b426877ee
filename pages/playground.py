"""Predict: which class does a row get, and why?"""

from treeviz.ui import playground, shell

shell.show(playground.draw)
