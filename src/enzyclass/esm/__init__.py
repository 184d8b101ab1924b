"""The default method: seeds and embeddings retrieve families, alignments rank their ECs."""
