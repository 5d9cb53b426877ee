"""The dashboard with the engine's work taken out: each result is replayed from memory."""

from functools import cache

from treeviz.experiment import Grown
from treeviz.ui import lab, shell

if not hasattr(lab.prune, "cache_info"):
    lab.prune, Grown.accuracy = cache(lab.prune), cache(Grown.accuracy)

shell.run()
