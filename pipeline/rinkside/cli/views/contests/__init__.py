"""How a game, a series, a tournament and War look."""
