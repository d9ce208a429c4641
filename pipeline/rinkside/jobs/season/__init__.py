"""Replaying a season, in one go or beside the table."""
