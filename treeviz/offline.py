"""Keep the dashboard's server from contacting another host."""

from streamlit import net_util


def stop_address_lookups() -> None:
    """Streamlit has no setting to stop it asking a web service for the machine's public address."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
