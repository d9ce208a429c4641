"""First stage: a file's bytes into tables of text cells."""
