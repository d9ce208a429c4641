"""Cards and Fastscore ratings fitted to real results. Only the fits themselves import NumPy."""
