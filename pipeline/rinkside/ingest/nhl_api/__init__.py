"""The NHL's public API: two routes to the same list of a season's games."""
