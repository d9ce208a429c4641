"""Results added up and ranked into tables."""
