"""Where the dashboard's files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries them inside the package; a checkout has them beside it.
APP = PACKAGE / "app" if (PACKAGE / "app").is_dir() else PACKAGE.parent
