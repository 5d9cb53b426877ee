"""From a table's cells to codes and numbers: kinds, categories, and matching across files."""
