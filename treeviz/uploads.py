"""Keep users' uploads off the server's disk."""

from starlette.formparsers import MultiPartParser


def keep_uploads_in_memory() -> None:
    """Streamlit's web server passes an upload of over 1 MB through a temporary file, and has no setting for it."""
    MultiPartParser.spool_max_size = 0  # never; server.maxUploadSize still bounds each one
