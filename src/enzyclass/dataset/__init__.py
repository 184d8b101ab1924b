"""Training sets: selection, redundancy reduction and folds."""
