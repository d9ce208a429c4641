"""Users' files, and the NHL's API, read into schedules, results and cards."""
