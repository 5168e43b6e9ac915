// Note an import's size after a refresh, and tell every cache that the knowledge has changed.
MATCH (store:LexigraphStore)
SET store.version = randomUUID(),
    store.hand_made_languages = CASE $import_id WHEN 0 THEN $languages ELSE store.hand_made_languages END
WITH store
MATCH (source:Source {import_id: $import_id})
SET source.nodes = $nodes, source.relations = $relations
