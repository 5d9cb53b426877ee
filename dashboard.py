"""The dashboard: streamlit run dashboard.py"""

import streamlit as st

from treeviz.ui import server, warm_up

app = st.App(warm_up.page, lifespan=server.lifespan, middleware=server.middleware(), routes=server.routes())
