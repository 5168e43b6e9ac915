// Take a source out of use, and retire its imports.
MATCH (store:LexigraphStore), (source:Source {name: $source} WHERE source.format IS NOT NULL)
SET store.version = randomUUID()
SET store.retired = coalesce(store.retired, [])
                    + [id IN [source.import_id, source.pending_id] WHERE id IS NOT NULL]
DETACH DELETE source
RETURN true AS removed
