"""The views of the pages that have several: one question each."""
