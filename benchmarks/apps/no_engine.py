"""The dashboard with the engine's work taken out: each result is replayed from memory."""

from functools import cache

import streamlit as st

from treeviz.experiment import Grown
from treeviz.ui import live, screen, server, shell

screen.prune, Grown.accuracy = cache(screen.prune), cache(Grown.accuracy)

app = st.App(shell.run, lifespan=server.lifespan, middleware=server.middleware(), routes=[live.route()])
