"""Third stage: each game's league, season, teams, stage and ending."""
