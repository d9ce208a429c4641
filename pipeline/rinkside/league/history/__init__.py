"""Plain facts about finished NHL and WHA seasons, which stand in where the real games are not at hand."""
