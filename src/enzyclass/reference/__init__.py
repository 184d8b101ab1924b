"""The family sequences that ship with the package."""
