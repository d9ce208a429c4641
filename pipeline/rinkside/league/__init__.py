"""Seasons, teams, points, tiebreaks and brackets. The eras themselves are TOML, in `data/`."""
