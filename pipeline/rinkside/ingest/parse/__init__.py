"""Second stage: cells into games, as the file states them."""
