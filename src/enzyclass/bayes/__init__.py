"""Main class from structure (Borro et al. 2006), and stronger classifiers on the same input."""
