"""Keep the dashboard's server from contacting another host."""

from streamlit import net_util


def stop_address_lookups() -> None:
    """Streamlit asks a web service for the machine's public address when it meets a foreign origin. It has no setting for that."""
    net_util.get_external_ip = lambda: None
