"""Play outside a season: one game, a series, a tournament or War."""
