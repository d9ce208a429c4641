"""League files, read and resolved into one season's rules."""
