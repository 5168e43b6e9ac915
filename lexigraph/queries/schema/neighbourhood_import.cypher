// Finds all that an import brought.
CREATE INDEX lexigraph_neighbourhood_import IF NOT EXISTS FOR (near:Neighbourhood) ON (near.import_id)
