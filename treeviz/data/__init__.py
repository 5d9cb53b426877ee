"""From bytes to a table to encoded rows."""
