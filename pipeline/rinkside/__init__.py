"""Replay hockey seasons with dice."""

__version__ = "1.0.0"
