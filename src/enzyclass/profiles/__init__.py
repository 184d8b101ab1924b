"""Searches of a sequence database, turned into frequency profiles."""
