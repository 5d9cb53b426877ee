"""The dashboard with the engine's work taken out: each result is replayed from memory."""

from functools import cache

import streamlit as st

from treeviz.experiment import Grown
from treeviz.ui import lab, server, shell

lab.prune, Grown.accuracy = cache(lab.prune), cache(Grown.accuracy)

app = st.App(shell.run, lifespan=server.lifespan, middleware=server.middleware())
