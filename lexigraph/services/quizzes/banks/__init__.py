"""Banks stored in the graph: their review, and what the author decided."""
