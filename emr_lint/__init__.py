"""Finds the Java methods worth splitting, and says which lines to extract."""

__version__ = "0.2.0"
