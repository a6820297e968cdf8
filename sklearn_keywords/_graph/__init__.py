"""PageRank, and the graphs that it ranks."""
