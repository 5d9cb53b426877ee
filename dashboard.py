"""The dashboard: streamlit run dashboard.py"""

from treeviz.ui.shell import run

run()
