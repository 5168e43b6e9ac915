// Switch a source to its finished import, and retire the one that it replaces.
MATCH (store:LexigraphStore)
SET store.version = randomUUID()
WITH store
MATCH (source:Source {name: $source}) WHERE $import_id IN [source.pending_id, source.import_id]
SET store.retired = coalesce(store.retired, []) + [id IN [source.import_id] WHERE id <> $import_id]
SET source += $facts, source.import_id = $import_id, source.pending_id = null,
    source.state = 'ready', source.imported_at = datetime.truncate('second')
RETURN source.name
