"""Exact local alignment, vectorised."""
