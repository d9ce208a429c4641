"""One module per family of commands. They import the heavy libraries only when they run."""
