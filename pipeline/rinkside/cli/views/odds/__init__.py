"""How odds, and the questions asked of them, look."""
