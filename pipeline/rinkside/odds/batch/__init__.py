"""The array twins of `league`: the same steps, for many runs at once."""
