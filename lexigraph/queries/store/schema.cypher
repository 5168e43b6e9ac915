// The store's schema version, and the schema statements that have been applied to it.
MATCH (store:LexigraphStore)
RETURN store.schema_version AS version, coalesce(store.schema, []) AS applied
