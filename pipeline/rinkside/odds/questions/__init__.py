"""What is asked of the runs, and the answers."""
