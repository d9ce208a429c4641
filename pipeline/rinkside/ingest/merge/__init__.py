"""Last stage: new games into a stored season."""
