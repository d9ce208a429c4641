"""Typer commands and terminal output, and nothing else."""
