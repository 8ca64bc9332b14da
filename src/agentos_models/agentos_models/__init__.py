"""The on-board language model and the text embedder."""
