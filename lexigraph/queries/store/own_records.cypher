// The store's record and its sources.
MATCH (node:LexigraphStore|Source)
RETURN labels(node)[0] AS label, properties(node) AS properties
