"""The dashboard with the engine's work taken out: each result is replayed from memory."""

from functools import cache

import streamlit as st

from treeviz.experiment import Grown
from treeviz.ui import screen, server, warm_up

screen.prune, Grown.accuracy = cache(screen.prune), cache(Grown.accuracy)

app = st.App(warm_up.page, lifespan=server.lifespan, middleware=server.middleware(), routes=server.routes())
