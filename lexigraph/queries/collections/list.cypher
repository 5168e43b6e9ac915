// Every collection's record.
MATCH (collection:Collection WHERE collection.lexigraph_name IS NOT NULL)
RETURN collection {.*, options: null, built_at: toString(collection.built_at)} AS state, COUNT { (collection)<-[:IN_COLLECTION]-() } AS documents
ORDER BY state.name
