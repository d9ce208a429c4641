"""The dice, the two tabletop games, their house rules and their exact chances."""
