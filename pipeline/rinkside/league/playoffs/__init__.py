"""Playoff formats, seeded and played."""
