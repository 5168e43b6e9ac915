// Take a collection out of use in one step. The next purge deletes what it holds.
MATCH (collection:Collection {lexigraph_name: $name})
REMOVE collection:Collection, collection.lexigraph_name
SET collection:CollectionDraft
RETURN collection.name AS name
