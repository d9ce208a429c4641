"""A league made from its games, for a file whose teams no known league has."""
