"""Each output table, defined once: its columns, their types and its rows. Add to one, but never change it."""
