"""Users' files, and the NHL's API, read into schedules, results and cards.

The stages are `open`, `parse`, `resolve` and `merge`, and none imports a later one. All may use `cells`,
`dates` and `faults`, and each `*_files` module takes one kind of file through them.
"""
