"""Results added up, ranked and laid out as tables."""
