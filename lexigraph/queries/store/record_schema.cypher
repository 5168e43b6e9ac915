// Describe the store, on first use, and note its schema.
MERGE (store:LexigraphStore {name: 'lexigraph'})
ON CREATE SET store.last_import = 0
SET store.schema_version = $version,
    store.schema = $applied,
    store.version = coalesce(store.version, randomUUID())
