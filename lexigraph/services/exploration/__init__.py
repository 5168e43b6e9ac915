"""Looking around the graph: terms, paths, spreading activation, exports and a user's Cypher."""
