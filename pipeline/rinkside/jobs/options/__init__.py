"""Every option, declared once for the command line and the Python API. `--help` imports these, so they stay light."""
