"""Many runs of a season."""
