// Finds the stored neighbourhoods of a term or concept.
CREATE INDEX lexigraph_neighbourhood IF NOT EXISTS FOR (near:Neighbourhood) ON (near.of)
