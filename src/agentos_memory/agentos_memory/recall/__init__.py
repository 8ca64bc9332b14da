"""Getting things out of the graph: retrieval, answers and their traces."""
