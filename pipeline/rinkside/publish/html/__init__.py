"""The report: one HTML file that needs nothing else. It reads in full without its script, which only adds to it."""
