// One collection's record.
MATCH (collection:Collection {lexigraph_name: $name})
RETURN collection {.*, options: null, built_at: toString(collection.built_at)} AS state, COUNT { (collection)<-[:IN_COLLECTION]-() } AS documents
