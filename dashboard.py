"""The dashboard: streamlit run dashboard.py"""

import streamlit as st

from treeviz.ui import live, server, shell

app = st.App(shell.run, lifespan=server.lifespan, middleware=server.middleware(), routes=[live.route()])
