"""The dice, the tabletop games, their house rules and their exact chances."""
