"""Scores of predictions against known ECs."""
