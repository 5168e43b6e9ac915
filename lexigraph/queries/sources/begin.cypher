// Give an import its id and mark its source unfinished. An earlier unfinished import is retired.
MATCH (store:LexigraphStore)
SET store.last_import = store.last_import + 1
MERGE (source:Source {name: $source})
WITH store, source WHERE source.import_id IS NULL OR source.format = $format
SET store.retired = coalesce(store.retired, []) + [id IN [source.pending_id] WHERE id IS NOT NULL]
SET source.pending_id = store.last_import, source.state = 'unfinished', source.format = $format
RETURN store.last_import AS import_id
