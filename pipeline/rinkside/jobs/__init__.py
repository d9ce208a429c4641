"""What each command does, apart from how it is asked for or shown. The CLI and the API both call these."""
